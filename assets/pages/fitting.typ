// Text of any length, kept inside the room that it is given. Both need a context.

// A word that is wider than the line may break between any two letters. Measuring is slow, and no
// word of a dozen bytes is that wide.
#let wrapped(words, width, style: text) = words.split(" ").map(word => {
  if word.len() <= 12 or measure(style(word), width: width).width < width { style(word) } else {
    word.clusters().map(letter => if letter == "\n" { linebreak() } else { box(style(letter)) }).join()
  }
}).join(style(" "))

// At the first of `sizes` that fits with its words whole, or else as large as it can be under them.
#let fitted(words, width, height, sizes) = {
  let at(size) = text(size: size, wrapped(words, width, style: text.with(size: size)))
  let is_low(size) = measure(at(size), width: width).height < height
  let is_whole(size) = words.split().all(word => measure(text(word, size: size), width: width).width < width)
  let size = sizes.find(size => is_whole(size) and is_low(size))
  if size == none {
    size = sizes.last()
    while not is_low(size) { size *= 0.9 }
  }
  at(size)
}
