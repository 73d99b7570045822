import { SHADES } from '../../server/src/translation/shades';

interface Point {
  readonly confidence: number;
  readonly chrf: number;
}

const SIDE = 400;
const LEFT = 60;
const TOP = 40;
const GROUPS = 10;

const x = (value: number): number => Math.round(LEFT + SIDE * value);
const y = (value: number): number => Math.round(TOP + SIDE * (1 - value));
const label = (across: number, down: number, text: string | number, more = ''): string =>
  `<text x="${across}" y="${down}"${more}>${text}</text>`;

/** Predicted against true chrF: a dot for each unit, and a line through the means of each tenth. */
export function plotOf(points: readonly Point[]): string {
  const sorted = points.toSorted((a, b) => a.confidence - b.confidence);
  const means = Array.from({ length: GROUPS }, (_, at) => {
    const group = sorted.slice((at * sorted.length) / GROUPS, ((at + 1) * sorted.length) / GROUPS);
    const mean = (key: keyof Point): number => group.reduce((sum, point) => sum + point[key], 0) / group.length;
    return `${x(mean('confidence'))},${y(mean('chrf'))}`;
  });
  const shades = Object.entries(SHADES).map(
    ([shade, { from }], at, all) =>
      `<path d="M${x(from)} ${y(0)}V${y(1)}" stroke="#ccc"/>` +
      label(x((from + (all[at - 1]?.[1].from ?? 1)) / 2), TOP - 10, shade),
  );
  const ticks = [0, 25, 50, 75, 100].map(
    (tick) => label(x(tick / 100), y(0) + 18, tick) + label(LEFT - 18, y(tick / 100) + 4, tick),
  );
  const dots = sorted.map(({ confidence, chrf }) => `M${x(confidence)} ${y(chrf)}h0`).join('');
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 490 490" width="490" height="490" font-family="sans-serif" font-size="13" text-anchor="middle">
<title>Predicted against true chrF for ${points.length} lines and passages</title>
<rect width="490" height="490" fill="#fff"/>
${shades.join('\n')}
<path d="${dots}" stroke="#3b6ea5" stroke-opacity=".45" stroke-width="2" stroke-linecap="round"/>
<path d="M${x(0)} ${y(0)}L${x(1)} ${y(1)}" stroke="#555" stroke-dasharray="4 4"/>
<polyline points="${means.join(' ')}" fill="none" stroke="#b3400c" stroke-width="3"/>
<rect x="${LEFT}" y="${TOP}" width="${SIDE}" height="${SIDE}" fill="none" stroke="#555"/>
${ticks.join('\n')}
${label(x(0.5), y(0) + 40, 'Predicted chrF (the line joins the means of each tenth)')}
${label(0, 0, 'True chrF', ` transform="translate(18 ${y(0.5)}) rotate(-90)"`)}
</svg>
`;
}
