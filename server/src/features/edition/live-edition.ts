import { URI, Utils } from 'vscode-uri';
import type { Translation, Unit } from '../../translation/types';
import { labelOfUnit } from '../../translation/units';
import type { Document } from '../document';
import type { LiveTranslations } from '../live-translations';
import { groupingOf, type Layout } from './layout';
import { type RenderedText, renderText, type Sources } from './render';
import { unitsByDistance, windowAround } from './window';

/** About a screenful: these are translated as soon as the editor's visible lines are. */
const IN_SIGHT = 40;

export interface Edition {
  readonly rowCount: number;
  readonly firstRow: number;
  readonly lastRow: number;
  readonly texts: readonly RenderedText[];
  /** Whether English is still to come. */
  readonly busy: boolean;
}

const placeOf = (unit: Unit): string => `${unit.text.header.id} ${labelOfUnit(unit) || unit.lines[0]!.row}`;

/** The panel's edition of one file, with the English that is known. It asks for the rest. */
export class LiveEdition {
  /** An edited line keeps its last English, marked as stale, so that the panel does not jump at each key. */
  private last = new Map<string, Translation>();

  constructor(
    private readonly live: Pick<LiveTranslations, 'known' | 'want'>,
    private readonly glosses: Sources['glosses'],
  ) {}

  around({ uri, file }: Pick<Document, 'uri' | 'file'>, row: number, layout: Layout): Edition {
    const window = windowAround(file, row, groupingOf(layout.view));
    const units = unitsByDistance(window, row);
    const known = new Map(units.map((unit) => [unit, this.live.known(unit)]));
    const missing = (some: readonly Unit[]): Unit[] => some.filter((unit) => !known.get(unit));
    this.ask(missing(units.slice(0, IN_SIGHT)), missing(units.slice(IN_SIGHT)));

    const before = this.last;
    const sources: Sources = {
      fileName: Utils.basename(URI.parse(uri)),
      glosses: this.glosses,
      translationOf: (unit) => known.get(unit),
      staleOf: (unit) => before.get(placeOf(unit)),
    };
    this.last = new Map();
    for (const unit of units) {
      const translation = known.get(unit) ?? before.get(placeOf(unit));
      if (translation) this.last.set(placeOf(unit), translation);
    }
    return {
      rowCount: file.rows.length,
      firstRow: window.firstRow,
      lastRow: window.lastRow,
      texts: window.texts.flatMap(({ text, blocks }) => renderText(text, blocks, layout, sources) ?? []),
      busy: missing(units).length > 0,
    };
  }

  /** Call it when the panel leaves the file. */
  withdraw(): void {
    this.ask([], []);
    this.last.clear();
  }

  private ask(inSight: readonly Unit[], rest: readonly Unit[]): void {
    this.live.want('panel', inSight, 'visible');
    this.live.want('panel, out of sight', rest, 'background');
  }
}
