#import "fitting.typ": fitted
#let theme = json(bytes(sys.inputs.theme))
#let data = json(bytes(sys.inputs.data))
#let color(role) = rgb(theme.colors.at(role))

#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 0pt, fill: color("background"))
#set text(font: theme.font, fill: color("text"), weight: "semibold", fallback: false)
#set par(leading: 0.3em)

// The top seventh of a poster is its heading, which the title replaces.
#let height = 630pt
#place(bottom + center, image("picture.png", height: height))
#place(top, rect(width: 100%, height: 100% - height * 6 / 7, fill: color("background")))

#place(top, block(width: 100%, height: 170pt, inset: (x: 60pt), align(center + horizon, layout(room => {
  fitted(data.title, room.width, 130pt, (88pt, 76pt, 64pt, 48pt, 36pt, 28pt))
}))))
