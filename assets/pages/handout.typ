#import "fitting.typ": fitted, wrapped
#let theme = json(bytes(sys.inputs.theme))
#let data = json(bytes(sys.inputs.data))
#let paragraph(words) = layout(room => par(wrapped(words, room.width)))

#set document(title: data.title, date: none)
#set text(font: theme.font, size: 10pt, lang: data.language, fallback: false, features: (calt: 0))
#set page(paper: "a4", margin: (x: 16mm, top: 18mm, bottom: 18mm), footer: context {
  set text(size: 8pt, fill: luma(90))
  let name = layout(room => fitted(data.title, room.width, 7mm, (8pt,)))
  grid(columns: (1fr, auto), gutter: 6mm, name, counter(page).display())
})
#show heading: set text(size: 15pt, weight: "semibold")
#show heading: it => block(above: 9mm, below: 4mm, sticky: true, paragraph(it.body.text))
#show title: set text(size: 22pt, weight: "semibold")
#show title: it => block(paragraph(it.body.text))

#title(data.title)

#for lesson in data.lessons {
  heading(lesson.title)
  for step in lesson.steps {
    let row = grid(
      columns: (100mm, 1fr),
      gutter: 6mm,
      box(stroke: 0.4pt + luma(180), image(step.picture, width: 100%, alt: step.alt)),
      pad(top: 1mm, {
        text(paragraph(step.title), weight: "semibold")
        paragraph(step.words)
      }),
    )
    // Only words that would fill most of a page may run on to the next.
    context block(row, above: 3mm, breakable: measure(row, width: 178mm).height > 180mm)
  }
}
