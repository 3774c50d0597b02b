/** Puts the server's values into words, and keeps a co-author's text from acting as markup. */

import type { Change, Credit } from "./protocol";

/** Notifications turn `[text](command:…)` into a link, and labels turn `$(name)` into an icon. */
export function inert(text: string): string {
  return text.replace(/([\]$])\(/g, "$1\u200b(");
}

/** On one line, and cut short if it is a whole passage. */
export function excerpt(text: string): string {
  return text.replace(/\s+/g, " ").replace(/^(.{400}).+/u, "$1…");
}

export function typeName(change: Change): string {
  return change.type ?? "not judged";
}

/** As in "Ana, 3 May 2026". */
export function byline({ author, time }: Credit): string {
  const date = time && new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
  return [author, date ?? "uncommitted"].filter(Boolean).join(", ");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function errorText(error: unknown): string {
  return inert(error instanceof Error ? error.message : String(error));
}
