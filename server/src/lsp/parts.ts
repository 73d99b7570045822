import { models } from './models';
import type { Part, Session } from './session';

/** In the order in which their answers are shown. */
export function partsOf(session: Session): Part[] {
  const parts: Part[] = [
    models(session, () => {
      for (const part of parts) part.settingsChanged?.();
    }),
  ];
  return parts;
}
