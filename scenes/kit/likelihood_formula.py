"""From the product of the bells' heights to MSE, and then to MAE, one rewriting at a time."""

from scenes.kit.formula import Derivation
from scenes.kit.theme import Theme

_LINES = (
    "L = product height",
    "log L = sum log_each height",
    "log L = sum log_each ( c exp minus factor square exp) )",
    "log L = sum [ log_each c minus factor square )",
    "negate log L = sum [ negate_each log_each c plus factor square )",
    "negate log L = negate_each m log_each c plus factor sum_errors square",
    "negate log L = negate_each m log_each c plus factor m_times mse",
    "negate log L = negate_each m log_each other_c plus laplace_factor sum_errors size",
    "negate log L = negate_each m log_each other_c plus laplace_factor m_times mae",
)


def likelihood_formula(at: tuple[float, float], theme: Theme) -> Derivation:
    """Constants are muted, and the errors have the colour of the cost that they become."""
    colors = theme.colors
    plain = {
        "L": "L",
        "=": "thick = thick",
        "negate": "-",
        "log": "log thin",
        "product": "product_i thin",
        "height": "p_i",
        "sum": "sum_i thin",
        "sum_errors": "sum_i thin",
        "(": "paren.l",
        "[": "paren.l",
        ")": "paren.r",
        "exp": "thin exp paren.l",
        "exp)": "paren.r",
        "minus": "thin - thin",
        "plus": "med + med",
        "log_each": "log thin",
    }
    constant = {
        "c": "c",
        "other_c": "c'",
        "negate_each": "-",
        "m": "m thin",
        "m_times": "m thin",
        "factor": "1/(2 sigma^2) thin",
        "laplace_factor": "sqrt(2)/sigma thin",
    }
    groups = (
        (plain, colors.text),
        (constant, colors.muted),
        ({"square": "e_i^2", "mse": '"MSE"'}, colors.mse),
        ({"size": "abs(e_i)", "mae": '"MAE"'}, colors.mae),
    )
    terms = {name: (source, color) for group, color in groups for name, source in group.items()}
    return Derivation(terms, _LINES, at, theme.font)
