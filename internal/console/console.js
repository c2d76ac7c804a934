// @ts-check
// Keyboard triage and small comforts. Every page works without this.
"use strict";
(() => {
  const KEYS_OFF = "aidr-keys-off";

  /**
   * @template {HTMLElement} [T=HTMLElement]
   * @param {string} selector
   * @returns {T[]}
   */
  const all = (selector) => /** @type {T[]} */ ([...document.querySelectorAll(selector)]);
  /** @returns {HTMLInputElement[]} */
  const boxes = () => all("[data-row] input[type=checkbox]");
  /** @returns {HTMLElement | null} */
  const currentRow = () => document.activeElement?.closest("[data-row]") ?? null;
  /** @returns {HTMLInputElement | null} */
  const currentBox = () => currentRow()?.querySelector("input[type=checkbox]") ?? null;

  /** @returns {void} */
  function countTicked() {
    const ticked = boxes().filter((box) => box.checked).length;
    for (const label of all("[data-ticked]")) label.textContent = `${ticked} ticked`;
  }

  /**
   * Moves the focus along a list, and reports whether there is one.
   * @param {HTMLElement[]} items
   * @param {number} by
   * @returns {boolean}
   */
  function move(items, by) {
    const at = items.findIndex((item) => item.contains(document.activeElement));
    const next = items[Math.max(0, Math.min(items.length - 1, at + by))];
    if (!next) return false;
    /** @type {HTMLElement} */ (next.querySelector("[data-open]") ?? next).focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest" });
    return true;
  }

  /**
   * Chooses an action and moves on to its reason. Only Enter sends it, so that a
   * stray key changes nothing.
   * @param {HTMLInputElement} radio
   * @returns {void}
   */
  function choose(radio) {
    const box = currentBox();
    if (box && !boxes().some((other) => other.checked)) box.click();
    radio.click();
    /** @type {HTMLElement} */ (radio.form?.querySelector("[name=reason]") ?? radio).focus();
  }

  /**
   * @param {string} key
   * @returns {boolean} whether the key meant something here
   */
  function press(key) {
    const target = all("[data-key]").find((element) => element.dataset.key === key);
    if (target instanceof HTMLInputElement && target.type === "radio") choose(target);
    else if (target instanceof HTMLAnchorElement || target?.hasAttribute("popovertarget")) target.click();
    else if (target) target.focus();
    else if (key === "j" || key === "k") return move(all("[data-row]"), key === "j" ? 1 : -1);
    else if (key === "n") return move(all(".transcript > .cited"), 1);
    else if (key === "x") currentBox()?.click();
    else if (key === "q" && all("#keys").length) location.assign("/queue");
    else return false;
    return true;
  }

  document.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (target.matches("textarea, select, input:not([type=checkbox], [type=radio])")) {
      if (event.key === "Escape") target.blur();
    } else if (!localStorage.getItem(KEYS_OFF) && press(event.key)) {
      event.preventDefault();
    }
  });

  document.addEventListener("change", (event) => {
    const input = event.target;
    if (!(input instanceof HTMLInputElement)) return;
    /** @type {HTMLInputElement | null | undefined} */
    const reason = input.form?.querySelector("[name=reason]");
    if (input.type === "radio" && reason) reason.required = input.hasAttribute("data-needs-reason");
    if (input.hasAttribute("data-tick-all")) for (const box of boxes()) box.checked = input.checked;
    if (input.id === "keys-off") localStorage.setItem(KEYS_OFF, input.checked ? "true" : "");
    countTicked();
  });

  document.addEventListener("submit", (event) => {
    const question = event.submitter?.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
  });

  for (const element of all("[data-needs-script]")) element.hidden = false;
  for (const button of all("[data-back]")) button.addEventListener("click", () => history.back());
  for (const form of /** @type {HTMLFormElement[]} */ (all("form[data-send]"))) form.submit();
  for (const box of /** @type {HTMLInputElement[]} */ (all("#keys-off"))) box.checked = Boolean(localStorage.getItem(KEYS_OFF));
  addEventListener("pageshow", countTicked);
})();
