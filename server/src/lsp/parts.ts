import { LiveTranslations } from '../features/live-translations';
import { WordGlosses } from '../features/word-glosses';
import { accounts } from './accounts';
import { editing } from './editing';
import { glossing } from './glossing';
import { models } from './models';
import { navigation } from './navigation';
import { preview } from './preview';
import { search } from './search';
import type { Part, Session } from './session';
import { translating } from './translating';

/** In the order in which their answers are shown. */
export function partsOf(session: Session): Part[] {
  const live = new LiveTranslations();
  const glosses = new WordGlosses(session.workspace, () => session.settings().gloss);
  const parts: Part[] = [
    editing(session),
    navigation(session),
    glossing(session, glosses),
    accounts(session),
    search(session),
    translating(session, live),
    preview(session, live, glosses),
    models(session, () => {
      live.reset();
      for (const part of parts) part.settingsChanged?.();
    }),
  ];
  return parts;
}
