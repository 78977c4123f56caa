"""A short report as a PDF, for the manual's picture of labelling."""

import typst

CLASSES = ["Paragraph", "Heading", "Code", "List", "Table", "Caption", "Running head", "Page number"]
SOURCE = """
#set page("a5", margin: (x: 62pt, y: 52pt), numbering: "1", header: align(right, emph[Field notes]))
#set text(9pt)
#set par(justify: true, spacing: 13pt)
#set heading(numbering: "1")
#show heading: set block(above: 18pt, below: 12pt)
#let sites = table(columns: 4, [*Site*], [*Depth*], [*Flow*], [*Samples*], ..range(12).map(n => [#(17 * n + 23)]))
#let blocks = (
  [- #lorem(7)
   - #lorem(9)
   - #lorem(6)],
  raw(block: true, "for site in sites:\\n    flow = measure(site, depth=2)\\n    record(site, flow)"),
  figure(sites, caption: [Samples taken at each site]),
)
#for (n, title) in ("Purpose", "Method", "Sites", "Results", "Weather", "Costs", "Outlook", "Thanks").enumerate() [
  #pagebreak(weak: true)
  = #title
  #lorem(46 + 5 * n)

  #blocks.at(calc.rem(n, 2))

  #lorem(38)

  #if n > 2 { blocks.at(2) }

  #lorem(60 - 4 * n)
]
"""


def sample_report():
    return typst.compile(SOURCE.encode(), ignore_system_fonts=True)
