#import "fitting.typ": fitted
#let theme = json(bytes(sys.inputs.theme))
#let data = json(bytes(sys.inputs.data))
#let color(role) = rgb(theme.colors.at(role))
// Sizes are in pixels at 1080p.
#let px = data.height / 1080 * 1pt

#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 190 * px, fill: color("background"))
#set text(font: theme.font, fill: color("muted"), size: 48 * px, fallback: false)
#set par(leading: 0.4em)

#let title = {
  set text(weight: "semibold", fill: color("text"))
  layout(room => {
    let in_one_line(size) = measure(text(data.title, size: size * px)).width < room.width
    let sizes = (96, 88).filter(in_one_line) + (80, 68, 52, 40)
    fitted(data.title, room.width, 420 * px, sizes.map(size => size * px))
  })
}
#let small(words) = layout(room => fitted(words, room.width, 110 * px, (48 * px, 40 * px)))

// Placed, so that it can never run on to a second page.
#place(horizon, block(width: 100%, breakable: false, stack(
  spacing: 52 * px,
  ..if data.above != "" { (text(small(data.above), fill: color("model")),) },
  title,
  line(length: 160 * px, stroke: 8 * px + color("mse")),
  ..if data.below != "" { (small(data.below),) },
)))
