/**
 * Makes each figure's link save its picture as it is at that moment.
 * @param {ParentNode} root
 */
export function enableSaving(root) {
  for (const link of root.querySelectorAll("a")) {
    if (!link.matches(".save")) continue;
    const refresh = () => {
      const picture = link.closest("figure")?.querySelector("svg");
      if (!picture) return;
      const text = new XMLSerializer().serializeToString(picture);
      URL.revokeObjectURL(link.href);
      link.href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
    };
    link.href = "#";
    link.addEventListener("click", refresh);
    link.addEventListener("contextmenu", refresh);
  }
}
