"""The style sheet that every exported file starts with."""

from layoutstudio.drawing.wireframe.colours import ACCENT, FILL, INK, MUTED
from layoutstudio.layout.text.font import CSS_FAMILIES

_THUMB = "width: 20px; height: 20px; border: 0; border-radius: 50%; background: white; "
_THUMB += f"box-shadow: inset 0 0 0 2px {ACCENT}"

BASE_STYLE = f"""\
body {{ display: flex; flex-wrap: wrap; gap: 40px; justify-content: safe center; align-items: flex-start;
  margin: 0; background: #eef1f5; color: {INK}; font-family: {CSS_FAMILIES}; text-rendering: geometricPrecision; }}
.page {{ position: relative; flex: none; overflow: clip; background: white; box-shadow: 0 1px 6px #0003; }}

/* A flow shows all of its pages until a link is followed, and then one at a time. */
.flow {{ padding: 24px 40px; }}
.screen {{ flex: none; scroll-margin: 24px; }}
.screen > header {{ display: flex; justify-content: space-between; gap: 16px; margin-bottom: 8px; font-size: 13px; }}
.screen > header a {{ color: {MUTED}; text-decoration: none; }}
.flow:has(.screen:target) .screen:not(:target), .screen:not(:target) .all-pages {{ display: none; }}

/* Each tag brings its own look and place. */
:where(.page :not(svg *)) {{ position: absolute; box-sizing: border-box; display: block; flex: none; margin: 0;
  padding: 0; border: 0; background: none; color: inherit; font: inherit; text-decoration: none;
  overflow-wrap: anywhere; unicode-bidi: plaintext; }}
:where(.page :is(table *, option)) {{ position: static; display: revert; }}
.page [hidden] {{ display: none; }}
.page svg, .field, .cover, .toggle {{ inset: 0; width: 100%; height: 100%; }}
.page svg {{ overflow: visible; pointer-events: none; }}
.page table {{ left: 0; top: 0; width: 100%; table-layout: fixed; border-spacing: 0; }}
.page :is(th, td) {{ overflow: hidden; line-height: 1.25; text-overflow: ellipsis; white-space: nowrap; }}

/* A link takes the click even where something unlinked lies over it. */
.page a[href]:not(.cover)::after {{ content: ""; position: absolute; inset: 0; z-index: 1; }}
.cover {{ z-index: 1; }}
.page :is(button, label:has(.toggle)):not(:disabled, :has(:disabled)) {{ cursor: pointer; }}
.page :focus-visible, .page label:has(.toggle:focus-visible) {{ outline: 2px solid {ACCENT}; }}

.page :is(input, select, progress) {{ appearance: none; }}
.page textarea {{ resize: none; }}
.page ::placeholder {{ color: var(--placeholder, {MUTED}); opacity: 1; }}
.toggle {{ z-index: 1; opacity: 0; cursor: inherit; }}
.toggle:checked ~ .off, .toggle:not(:checked) ~ .on {{ display: none; }}
.page progress {{ overflow: hidden; border-radius: 99px; background: {FILL}; }}
.page ::-webkit-progress-bar {{ background: none; }}
.page ::-webkit-progress-value {{ border-radius: 99px; background: {ACCENT}; }}
.page ::-moz-progress-bar {{ border-radius: 99px; background: {ACCENT}; }}
.page [type=range] {{ overflow: hidden; background: linear-gradient({FILL}, {FILL}) center / 100% 4px no-repeat; }}
.page [type=range]:disabled {{ opacity: 0.5; }}
.page ::-webkit-slider-thumb {{ appearance: none; {_THUMB};
  border-image: linear-gradient(90deg, {ACCENT} 50%, transparent 0) 0 1 / 8px 100vw / 0 100vw; }}
.page ::-moz-range-thumb {{ {_THUMB}; }}
.page ::-moz-range-progress {{ height: 4px; background: {ACCENT}; }}
"""
