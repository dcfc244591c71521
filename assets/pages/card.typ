#let theme = json(bytes(sys.inputs.theme))
#let data = json(bytes(sys.inputs.data))
#let color(role) = rgb(theme.colors.at(role))
// Sizes are in pixels at 1080p.
#let px = data.height / 1080 * 1pt

#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 190 * px, fill: color("background"))
#set text(font: theme.font, fill: color("muted"), size: 48 * px, fallback: false)
#set par(leading: 0.4em)

#let title = layout(room => {
  let at(size) = text(data.title, size: size * px, weight: "semibold", fill: color("text"))
  let in_one_line(size) = measure(at(size)).width < room.width
  let in_several(size) = measure(block(width: room.width, at(size))).height < 420 * px
  let sizes = (96, 88, 80).filter(in_one_line) + (80, 68, 52).filter(in_several)
  at(sizes.first(default: 40))
})

#align(horizon, stack(
  spacing: 52 * px,
  ..if data.above != "" { (text(data.above, fill: color("model")),) },
  title,
  line(length: 160 * px, stroke: 8 * px + color("mse")),
  ..if data.below != "" { (text(data.below),) },
))
