/** Text that Markdown will show as it is: no markup, link, HTML or icon in it takes effect. */
export function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

/** The same for a notification, in which VS Code makes a link of `[label](command:…)` and knows no escape. */
export function unlinked(message: string): string {
  return message.replaceAll('](', ']\u200b(');
}
