import type { Grouping } from '../../translation/types';

export const VIEWS = { lines: 'Lines', passages: 'Passages', interlinear: 'Interlinear' } as const;

export type View = keyof typeof VIEWS;

export interface Layout {
  readonly view: View;
  readonly cuneiform: boolean;
}

export const DEFAULT_LAYOUT: Layout = { view: 'lines', cuneiform: false };

export function groupingOf(view: View): Grouping {
  return view === 'passages' ? 'passage' : 'line';
}
