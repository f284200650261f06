import { button, form, html, messageOf, type Child } from "./dom";

interface Question {
  title: string;
  body: Child[];
  accept: string;
  decline: string;
}

/** Asks before doing something that cannot be undone. If `action` fails, it says why and stays. */
export function askFirst({ title, body, accept, decline }: Question, action: () => void): void {
  const problem = html("p", { class: "problem", role: "alert" });
  const declineButton = button(decline, () => dialog.close());
  const submit = (): void => {
    try {
      action();
      dialog.close();
    } catch (error) {
      problem.textContent = `That did not work: ${messageOf(error)}`;
    }
  };
  const dialog = html(
    "dialog",
    { class: "card", "aria-label": title },
    form(
      submit,
      html("h2", {}, title),
      ...body,
      problem,
      html("div", { class: "row" }, declineButton, html("button", { class: "primary" }, accept)),
    ),
  );
  dialog.onclose = () => dialog.remove();
  // Leaving the screen then takes the question away too.
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}
