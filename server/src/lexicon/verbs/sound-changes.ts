import { type Sounds, soundsOf } from './sounds';

/** A spelling, with or without a change of sound undone. */
export interface Reading {
  readonly sounds: Sounds;
  readonly change?: readonly [written: string, underlying: string];
  readonly cost: number;
}

/** Changes of sound that spellings show, mostly after Old Babylonian times. */
const CHANGES = [
  ['lt', 'št', 0.3],
  ['lṭ', 'šṭ', 0.3],
  ['ld', 'šd', 0.3],
  ['ls', 'šs', 0.3],
  ['lz', 'šz', 0.3],
  ['lṣ', 'šṣ', 0.5],
  ['lt', 'ss', 1.5],
  ['ss', 'št', 0.7],
  ['s', 'št', 1.2],
  ['ss', 'lt', 1],
  ['s', 'lt', 2],
  ['št', 'rt', 2],
  ['šk', 'rk', 2],
  ['nd', 'mt', 0.5],
  ['md', 'mt', 0.5],
  ['nt', 'mt', 0.7],
  ['tt', 'mt', 1.2],
  ['t', 'mt', 2.8],
  ['nṭ', 'mṭ', 0.5],
  ['nq', 'mq', 0.5],
  ['nš', 'mš', 0.5],
  ['nṣ', 'mṣ', 0.5],
  ['nh', 'mh', 1],
  ['ng', 'mg', 0.7],
  ['ng', 'mk', 1],
  ['nd', 'dd', 0.5],
  ['md', 'dd', 0.5],
  ['mb', 'bb', 0.5],
  ['ng', 'gg', 0.7],
  ['mg', 'gg', 0.7],
  ['nz', 'zz', 0.7],
  ['mz', 'zz', 0.7],
  ['nṣ', 'ṣṣ', 0.7],
  ['mṣ', 'ṣṣ', 0.7],
  ['nš', 'šš', 0.5],
  ['qṭ', 'qt', 0.2],
  ['nk', 'kk', 0.5],
  ['nm', 'mm', 0.3],
  ['ds', 'ss', 0.3],
  ['ts', 'ss', 0.3],
  ['ṭs', 'ss', 0.3],
  ['tš', 'ss', 0.5],
  ['dš', 'ss', 0.5],
] as const;

export function readingsOf(form: string): Reading[] {
  const readings: Reading[] = [{ sounds: soundsOf(form), cost: 0 }];
  for (const [written, underlying, cost] of CHANGES) {
    const at = form.indexOf(written, 1);
    if (at < 0 || (written.length === 1 && !/^[aeiuāēīū].[aeiuāēīū]$/.test(form.slice(at - 1, at + 2)))) continue;
    const sounds = soundsOf(form.slice(0, at) + underlying + form.slice(at + written.length));
    readings.push({ sounds, change: [written.length === 1 ? written + written : written, underlying], cost });
  }
  return readings;
}
