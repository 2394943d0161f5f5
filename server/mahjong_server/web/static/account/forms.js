// Forms that send a request, and show a refusal beside the field that caused it.

import { element, messageOf } from "../page.js";
import { Problem } from "../requests.js";

/** Codes are copied by eye, so a phone must not correct them. */
export const CODE_INPUT = {
  autocapitalize: "characters",
  autocorrect: "off",
  spellcheck: "false",
  maxlength: "100",
};

/**
 * @param {string} label
 * @param {string} name The request's field.
 * @param {Record<string, string>} attributes
 */
export function field(label, name, attributes) {
  const input = document.createElement("input");
  for (const [key, value] of Object.entries({ name, required: "", ...attributes }))
    input.setAttribute(key, value);
  return element("div", "field", element("label", "", label, input));
}

/**
 * @param {string} label
 * @param {() => void} onPress
 * @param {string} [className]
 */
export function button(label, onPress, className = "") {
  const made = Object.assign(document.createElement("button"), {
    type: "button",
    className,
    textContent: label,
  });
  made.addEventListener("click", onPress);
  return made;
}

/**
 * Sends the form's fields once at a time.
 * @param {HTMLFormElement} form
 * @param {(fields: Record<string, string>) => Promise<void>} send
 * @param {Record<string, string>} blame The field at fault for each problem code.
 */
export function onSubmit(form, send, blame) {
  form.noValidate = true;
  form.addEventListener("input", () => clearFault(form));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    const inputs = [...form.querySelectorAll("input")].filter(
      (input) => !input.closest("[hidden]"),
    );
    const empty = inputs.find((input) => input.required && !input.value.trim());
    if (empty) return showFault(form, "Fill this in first.", empty);
    clearFault(form);
    form.setAttribute("aria-busy", "true");
    try {
      await send(Object.fromEntries(inputs.map((input) => [input.name, input.value])));
    } catch (error) {
      const name = error instanceof Problem && blame[error.code ?? ""];
      showFault(form, messageOf(error), name ? form.querySelector(`input[name="${name}"]`) : null);
    } finally {
      form.removeAttribute("aria-busy");
    }
  });
}

/** @param {HTMLElement} form */
export function clearFault(form) {
  form.querySelector(".fault")?.remove();
  const input = form.querySelector("[aria-invalid]");
  input?.removeAttribute("aria-invalid");
  input?.removeAttribute("aria-describedby");
}

let faults = 0;

/**
 * The form hears a "fault" event.
 * @param {HTMLElement} form
 * @param {string} message
 * @param {HTMLInputElement | null} input Null if no one field is at fault.
 */
export function showFault(form, message, input) {
  clearFault(form);
  const fault = Object.assign(element("p", "fault", message), { id: `fault-${++faults}` });
  fault.setAttribute("role", "alert");
  const holder =
    input?.closest(".field") ?? [...form.querySelectorAll(".field:not([hidden])")].at(-1) ?? form;
  holder.removeAttribute("hidden");
  holder.append(fault);
  input?.setAttribute("aria-invalid", "true");
  input?.setAttribute("aria-describedby", fault.id);
  input?.focus();
  holder.scrollIntoView({ block: "nearest" });
  form.dispatchEvent(new Event("fault"));
}
