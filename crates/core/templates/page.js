
"use strict";
const list = document.getElementById("list");
if (list) {
  const [filters, more, status] = ["filters", "more", "shown"].map((id) => document.getElementById(id));
  const findings = Array.from(list.children);
  const page = Number(list.dataset.page);
  const texts = [];
  let limit = page;
  let matching = findings;

  const textOf = (index) => (texts[index] ??= findings[index].textContent.toLowerCase());

  // `hidden` is the filter's answer, on paper too; `later` only keeps the screen short.
  const paginate = () => {
    matching.forEach((finding, index) => finding.classList.toggle("later", index >= limit));
    more.hidden = matching.length <= limit;
    more.textContent = `Show more (${matching.length - limit} left)`;
    status.textContent = `${matching.length} of ${findings.length} ${findings.length === 1 ? "finding" : "findings"}`;
  };

  filters.addEventListener("input", () => {
    const words = filters.elements.text.value.toLowerCase().split(/\s+/).filter(Boolean);
    const chosen = Array.from(filters.querySelectorAll("select")).filter((select) => select.value);
    matching = findings.filter((finding, index) => {
      const matches =
        chosen.every((select) => finding.dataset[select.name] === select.value) &&
        words.every((word) => textOf(index).includes(word));
      finding.toggleAttribute("hidden", !matches);
      return matches;
    });
    limit = page;
    paginate();
  });
  filters.addEventListener("submit", (event) => event.preventDefault());

  more.addEventListener("click", () => {
    const next = matching[limit];
    limit += 5 * page;
    paginate();
    next.querySelector("summary").focus();
  });

  filters.hidden = false;
  paginate();
}
