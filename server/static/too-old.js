/** Tells a browser that cannot run the game so. It is no module, and uses nothing newer than 2015's browsers know. */

// Both came with Safari 15.4, Chrome 98 and Firefox 98.
if (!window.HTMLDialogElement || !window.structuredClone) {
  document.documentElement.className = "too-old";
  sayTooOld((navigator.language || "en").slice(0, 2));
}

function sayTooOld(locale) {
  var request = new XMLHttpRequest();
  request.open("GET", "locales/".concat(locale, ".json"));
  request.onload = function show() {
    if (request.status !== 200) return locale === "en" || sayTooOld("en");
    document.getElementById("too-old").textContent = JSON.parse(request.responseText)["app.too_old"];
  };
  request.send();
}
