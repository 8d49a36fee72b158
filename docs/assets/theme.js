// Mends what the theme leaves out for keyboards and screen readers.

document.querySelector(".md-search")?.setAttribute("aria-label", "Search");

function makeScrollersFocusable() {
  for (const box of document.querySelectorAll(".md-typeset__scrollwrap, pre > code")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}
const content = document.querySelector(".md-content");
new ResizeObserver(makeScrollersFocusable).observe(content);
// The theme wraps tables late, and a tab shows other code. Neither need change the page's size.
addEventListener("load", makeScrollersFocusable);
content.addEventListener("change", makeScrollersFocusable);

// On a narrow screen the menu is a drawer. Shut, it must hold no tab stops, so a key must open it.
const drawer = document.querySelector("#__drawer");
const menu = document.querySelector(".md-sidebar--primary");
const handle = document.querySelector('.md-header [for="__drawer"]');

function followDrawer() {
  const isDrawer = handle.offsetParent !== null;
  menu.inert = isDrawer && !drawer.checked;
  handle.setAttribute("aria-expanded", drawer.checked);
}

if (drawer && menu && handle) {
  handle.tabIndex = 0;
  handle.setAttribute("role", "button");
  handle.setAttribute("aria-label", "Menu");
  handle.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation(); // or the theme would click it a second time
    drawer.click();
    if (drawer.checked) (menu.querySelector("a.md-nav__link--active") ?? menu.querySelector("a")).focus({ preventScroll: true });
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !drawer.checked) return;
    drawer.click();
    handle.focus();
  });
  drawer.addEventListener("change", followDrawer);
  addEventListener("resize", followDrawer);
  followDrawer();
}
