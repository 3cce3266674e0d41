// Sets the pages that press.py describes. All of a game's text arrives as data, and stays text.
#let job = json(bytes(sys.inputs.job))
#let sans = ("Arial", "Liberation Sans", "Helvetica", "Noto Sans", "DejaVu Sans", "Libertinus Serif")
#let serif = ("Georgia", "Liberation Serif", "Times New Roman", "Libertinus Serif")
#let (ink, faint, sand) = (rgb("#33261a"), rgb("#6b5a44"), rgb("#efdfb8"))
#let unit = if job.at("unit", default: "px") == "mm" { 1mm } else { 1pt }
#set text(font: sans, fill: ink, size: 9.5pt)
#set document(title: job.at("title", default: none), date: none)

// One unit of a drawing is one point, until it is scaled into its place.
#let lettering(label) = context {
  let line = text(
    font: if label.serif { serif + sans } else { sans },
    size: label.size * 1pt,
    fill: rgb(label.fill),
    weight: if label.bold or label.serif { "bold" } else { "regular" },
    top-edge: "baseline",
    bottom-edge: "baseline",
    overhang: false,
    if label.right_to_left { "\u{202b}" + label.text + "\u{202c}" } else { label.text },
  )
  let natural = measure(line).width
  let width = calc.min(natural, label.room * 1.04pt)
  let shift = (start: 0, middle: 0.5, end: 1).at(label.anchor) * width
  let narrowed = if natural > 0pt { width / natural * 100% } else { 100% }
  let whole = box(width: natural + 1pt, line)
  place(dx: label.x * 1pt - shift, dy: label.y * 1pt, scale(x: narrowed, origin: left, whole))
}

#let drawings = job.at("drawings", default: ()).map(drawing => {
  let (width, height) = drawing.size.map(n => n * 1pt)
  let body = box(width: width, height: height, {
    place(image(bytes(drawing.svg), format: "svg", width: width, height: height))
    for label in drawing.labels { lettering(label) }
  })
  (body: body, width: width, height: height)
})

#let put(one, left, top) = {
  let (x, y, wide, high) = one.area.map(n => n * unit)
  let drawing = drawings.at(one.drawing)
  let (across, down) = if one.turn == 0 { (wide, high) } else { (high, wide) }
  let sized = scale(x: across / drawing.width * 100%, y: down / drawing.height * 100%, drawing.body)
  place(
    dx: x - left + (wide - drawing.width) / 2,
    dy: y - top + (high - drawing.height) / 2,
    // The box keeps a drawing that is larger than its page from being squeezed.
    box(width: drawing.width, height: drawing.height, rotate(one.turn * 1deg, sized)),
  )
}

#let area(numbers, ..style) = {
  let (x, y, width, height) = numbers.map(n => n * unit)
  place(dx: x, dy: y, rect(width: width, height: height, ..style))
}

#let sheet(one) = page(width: one.size.at(0) * unit, height: one.size.at(1) * unit, margin: 0pt, {
  for (numbers, colour) in one.grounds { area(numbers, fill: rgb(colour)) }
  for part in one.placed {
    if part.window == none { put(part, 0pt, 0pt) } else {
      let (x, y, width, height) = part.window.map(n => n * unit)
      place(dx: x, dy: y, box(width: width, height: height, clip: true, put(part, x, y)))
    }
  }
  for numbers in one.seams { area(numbers, stroke: 0.25pt + white) }
  for (x, y, across, down) in one.marks.map(mark => mark.map(n => n * unit)) {
    place(dx: x, dy: y, line(end: (across, down), stroke: 0.3pt + black))
  }
  if one.label != "" {
    let number = context counter(page).display()
    place(dx: 16mm, dy: 4.5mm, text(size: 6pt, fill: faint, [#number #h(1em) #one.label]))
  }
})

#let title(words, size) = block(below: 0.9em, text(font: serif + sans, size: size, weight: "bold", words))
#let ruled = (stroke: (_, y) => (bottom: 0.4pt + sand.darken(15%)), fill: (_, y) => if y == 0 { sand })

#let cover(about) = {
  title(job.title, 26pt)
  text(size: 12pt, about.lead)
  let headings = ("Component", "Made up of", "Count", "Size", "Pages").map(strong)
  // It stays on one page, since it gives the numbers of those that follow.
  let listing = block(width: 170mm, {
    table(columns: (auto, 1fr, auto, auto, auto), inset: 5pt, ..ruled,
      align: (left, left, right, right, right), ..headings, ..about.rows.flatten())
    for note in about.notes { par(note) }
  })
  block(height: 1fr, width: 100%, layout(room => {
    let factor = calc.min(1, room.height / measure(listing).height) * 100%
    place(scale(factor, origin: top + left, reflow: true, listing))
  }))
  box(width: 100mm, height: 3mm, for n in range(10) {
    place(dx: n * 10mm, rect(width: 10mm, height: 3mm, fill: if calc.even(n) { ink } else { sand }))
  })
  par(text(size: 8pt)[This bar is 100 mm long if the scale is right.])
}

#let prose(part) = if type(part) == str { part } else {
  let inner = part.parts.map(prose)
  let joined = [#inner.join()]
  let kind = part.kind
  set text(dir: rtl) if part.rtl and kind not in ("strong", "em")
  if kind == "heading" {
    block(sticky: true, width: 100%, fill: sand, inset: 0.45em, radius: 2pt, above: 1.1em,
      below: 0.6em, text(font: serif + sans, size: 1.2em, weight: "bold", joined))
  } else if kind == "paragraph" { block(spacing: 0.6em, width: 100%, joined) }
  else if kind in ("strong", "th") { strong(joined) }
  else if kind == "em" { emph(joined) }
  else if kind == "bullet_list" { block(spacing: 0.6em, list(spacing: 0.6em, ..inner)) }
  else if kind == "ordered_list" { block(spacing: 0.6em, enum(spacing: 0.6em, ..inner)) }
  else if kind == "table" {
    let cells = part.parts.map(row => row.parts.map(prose))
    block(spacing: 0.7em, table(columns: cells.first().len(), inset: 0.35em,
      stroke: ruled.stroke, table.header(..cells.first()), ..cells.slice(1).flatten()))
  } else { joined }
}

// The largest type at which it fits one page, in two columns.
#let aid(parts) = {
  title(job.title + ": player aid", 16pt)
  set par(leading: 0.5em)
  let body = parts.map(prose).join()
  context {
    let (width, height) = job.paper.map(n => n * 1mm)
    let fits(size) = measure(text(size: size, body), width: (width - 30mm) / 2).height < 1.88 * (height - 38mm)
    let size = (11pt, 10pt, 9pt, 8.5pt, 8pt, 7.5pt, 7pt).find(fits)
    columns(2, gutter: 6mm, text(size: if size == none { 8.5pt } else { size }, body))
  }
}

#for letter in job.at("letters", default: ()) {
  page(width: 40pt, height: 30pt, margin: 2pt, text(size: 20pt, letter))
}
#if "cover" in job {
  let paper = (width: job.paper.at(0) * 1mm, height: job.paper.at(1) * 1mm)
  page(..paper, margin: 20mm, cover(job.cover))
  if job.duplex { page(..paper)[] }
  for one in job.pages { sheet(one) }
  if job.aid != () { page(..paper, margin: 12mm, aid(job.aid)) }
} else {
  for one in job.at("pages", default: ()) { sheet(one) }
}
