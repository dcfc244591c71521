#let theme = json(bytes(sys.inputs.theme))
#let data = json(bytes(sys.inputs.data))

#set document(title: data.title, date: none)
#set text(font: theme.font, size: 10pt, lang: data.language, fallback: false, features: (calt: 0))
#set page(paper: "a4", margin: (x: 16mm, top: 18mm, bottom: 18mm), footer: context {
  set text(size: 8pt, fill: luma(90))
  data.title
  h(1fr)
  counter(page).display()
})
#show heading: set text(size: 15pt, weight: "semibold")
#show heading: set block(above: 9mm, below: 4mm)
#show title: set text(size: 22pt, weight: "semibold")

#title(data.title)

#for lesson in data.lessons {
  heading(lesson.title)
  for step in lesson.steps {
    block(breakable: false, above: 3mm, grid(
      columns: (100mm, 1fr),
      gutter: 6mm,
      box(stroke: 0.4pt + luma(180), image(step.picture, width: 100%, alt: step.alt)),
      pad(top: 1mm, {
        par(text(step.title, weight: "semibold"))
        par(step.words)
      }),
    ))
  }
}
