"use strict";

// Shows a picture at its full size when it is clicked.
function setUpViewer(viewer) {
  for (const button of document.querySelectorAll("button.picture")) {
    button.addEventListener("click", () => {
      viewer.querySelector("img")?.remove();
      viewer.append(button.querySelector("img").cloneNode());
      viewer.showModal();
    });
  }
  viewer.addEventListener("click", () => viewer.close());
}

setUpViewer(document.getElementById("viewer"));
