// Each figure's link saves the picture as it is at that moment.
for (const link of document.querySelectorAll("a.save")) {
  const refresh = () => {
    const picture = link.closest("figure").querySelector("svg");
    const text = new XMLSerializer().serializeToString(picture);
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  };
  link.href = "#";
  link.addEventListener("click", refresh);
  link.addEventListener("contextmenu", refresh);
}
