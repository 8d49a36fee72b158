// Mends what the theme leaves out for keyboards and screen readers.

document.querySelector(".md-search")?.setAttribute("aria-label", "Search");

function makeScrollersFocusable() {
  for (const box of document.querySelectorAll(".md-typeset__scrollwrap, pre > code")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}
new ResizeObserver(makeScrollersFocusable).observe(document.querySelector(".md-content"));
