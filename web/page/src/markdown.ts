import { html, type Child } from "./dom";

function inline(text: string): Child[] {
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*|\*[^*]+\*)/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith("`")) return html("code", {}, part.slice(1, -1));
    return part.startsWith("**")
      ? html("strong", {}, part.slice(2, -2))
      : html("em", {}, part.slice(1, -1));
  });
}

/** The paragraphs and lists of a page of rules, between its title and its first section. */
export function rulesText(markdown: string): HTMLElement[] {
  const blocks = markdown.replaceAll("\r", "").split("\n## ")[0].trim().split("\n\n").slice(1);
  return blocks.map((block) => {
    if (!block.startsWith("- ")) return html("p", {}, ...inline(block));
    return html(
      "ul",
      {},
      ...block
        .slice(2)
        .split("\n- ")
        .map((item) => html("li", {}, ...inline(item))),
    );
  });
}
