/** Runs once shortly after a call, however many more come meanwhile: scrolling and typing fire in bursts. */
export function throttled(action: () => void, milliseconds = 25): () => void {
  let pending = false;
  return () => {
    if (pending) return;
    pending = true;
    setTimeout(() => {
      pending = false;
      action();
    }, milliseconds);
  };
}
