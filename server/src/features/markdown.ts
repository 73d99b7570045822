/** Text that Markdown will show as it is: no markup, link, HTML or icon in it takes effect. */
export function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');
}
