/** An exact value, in lowest terms and with a positive denominator. */
export interface Rational {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

export function ratio(above: bigint | number, below: bigint | number = 1n): Rational {
  const numerator = BigInt(above);
  const denominator = BigInt(below);
  if (denominator === 1n) return { numerator, denominator };
  let [a, b] = [numerator < 0n ? -numerator : numerator, denominator];
  while (b) [a, b] = [b, a % b];
  return { numerator: numerator / a, denominator: denominator / a };
}

export const ZERO = ratio(0);
export const ONE = ratio(1);

export function plus(a: Rational, b: Rational): Rational {
  return ratio(a.numerator * b.denominator + b.numerator * a.denominator, a.denominator * b.denominator);
}

export function minus(a: Rational, b: Rational): Rational {
  return plus(a, { numerator: -b.numerator, denominator: b.denominator });
}

export function times(a: Rational, b: Rational): Rational {
  return ratio(a.numerator * b.numerator, a.denominator * b.denominator);
}

/** The divisor is positive. */
export function over(a: Rational, b: Rational): Rational {
  return ratio(a.numerator * b.denominator, a.denominator * b.numerator);
}

export function compare(a: Rational, b: Rational): number {
  return Math.sign(Number(a.numerator * b.denominator - b.numerator * a.denominator));
}

export function wholeOf({ numerator, denominator }: Rational): Rational {
  return ratio(numerator / denominator);
}

export function approximate({ numerator, denominator }: Rational): number {
  return Number(numerator) / Number(denominator);
}

/** `200`, `2/3`, `27 5/6`. */
export function figures({ numerator, denominator }: Rational): string {
  if (numerator < 0n) return `-${figures({ numerator: -numerator, denominator })}`;
  if (denominator === 1n) return `${numerator}`;
  const fraction = `${numerator % denominator}/${denominator}`;
  return numerator < denominator ? fraction : `${numerator / denominator} ${fraction}`;
}

/** A decimal. Databases store 5/6 as `0.8333` or `0.83334`, so three places or more go to a near twelfth or 180th. */
export function decimal(whole: string, places: string): Rational {
  const scale = 10 ** places.length;
  const part = Number(places) / scale;
  const below =
    places.length < 3
      ? undefined
      : [12, 180].find((d) => Math.abs(Math.round(part * d) / d - part) < 1.01 / Math.min(scale, 1000));
  return plus(
    ratio(BigInt(whole)),
    below ? ratio(Math.round(part * below), below) : ratio(BigInt(places), 10n ** BigInt(places.length)),
  );
}
