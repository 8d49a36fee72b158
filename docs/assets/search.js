// The theme fetches and indexes the whole site on every page, which slows Python's start. Its
// request is held back until the reader turns to the search box, or the page has long been up.

const LONG = 8000; // milliseconds; the index is then stored for use offline
const wanted = new Promise((done) => {
  document.querySelector(".md-search")?.addEventListener("focusin", done);
  setTimeout(done, LONG);
});

const { open } = XMLHttpRequest.prototype;
XMLHttpRequest.prototype.open = function (method, address, ...more) {
  if (String(address).endsWith("search_index.json")) {
    this.send = () => wanted.then(() => XMLHttpRequest.prototype.send.call(this));
  }
  open.call(this, method, address, ...more);
};
