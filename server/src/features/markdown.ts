/** Marks anywhere; what makes a bare address a link; what starts a list or underlines a heading. */
const MARKUP = /[\\`*_[\]<>&~|#$@]|:(?=\/\/)|(?<=www)\.|(?<=^ ?)[-+=:]|(?<=^ ?\d+)[.)]/gi;

/**
 * Text that Markdown will show as it is: no markup, link, HTML or icon in it takes effect. Other punctuation is left
 * bare, because Neovim shows the backslashes.
 */
export function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(MARKUP, '\\$&');
}

/** The same for a notification, in which VS Code makes a link of `[label](command:…)` and knows no escape. */
export function unlinked(message: string): string {
  return message.replaceAll('](', ']\u200b(');
}
