import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname } from 'node:path';
import { home } from '../folders';
import { Child } from './child';
import { fingerprint } from './fingerprint';
import { DEVICES, type Device, type EngineOptions, type Setup } from './protocol';

/** The probe starts this long after the first translation, in milliseconds, so a short run never pays for it. */
const PROBE_DELAY = 5000;
const PROBE_LIMIT = 10 * 60_000;
/** Drivers change, so a verdict is kept for a month. */
const VERDICT_LIFE = 30 * 24 * 3600_000;
const SAMPLE_SIZE = 32;

/** Which device an engine uses: the one asked for, or for `auto` the CPU until a probe has found a better. */
export class DeviceChoice {
  private device: Device;
  /** Why the device is not the one that was chosen. */
  fallback: string | undefined;
  private undecided: boolean;
  private readonly sample: string[] = [];
  private timer: NodeJS.Timeout | undefined;
  private prober: Child | undefined;

  constructor(
    private readonly options: EngineOptions,
    private readonly onChange: () => void,
  ) {
    // A GPU runs float32 only.
    const known = options.device !== 'auto' ? options.device : options.precision === 'int8' ? 'cpu' : recall(options);
    this.device = known ?? 'cpu';
    this.undecided = !known;
  }

  get setup(): Setup {
    const { device, options } = this;
    return { ...options, device, precision: device === 'cpu' && options.precision !== 'float32' ? 'int8' : 'float32' };
  }

  /** Offers a line that has been translated, for the probe to try. */
  observe(input: string): void {
    if (!this.undecided || this.sample.length === SAMPLE_SIZE) return;
    this.sample.push(input);
    this.timer ??= setTimeout(() => this.probe(), PROBE_DELAY).unref();
  }

  /** Gives up the GPU, and tells whether there was one to give up. */
  fallBack(cause: string): boolean {
    if (this.device === 'cpu') return false;
    this.fallback = `${this.device} failed: ${cause}`;
    this.device = 'cpu';
    if (this.options.device === 'auto') remember(this.options, 'cpu');
    return true;
  }

  dispose(): void {
    this.undecided = false;
    clearTimeout(this.timer);
    this.prober?.stop();
  }

  /** In a process of its own, since a driver may crash or hang it. */
  private probe(): void {
    const decide = (device: Device) => {
      this.dispose();
      remember(this.options, device);
      if (device === this.device) return;
      this.device = device;
      this.onChange();
    };
    const request = { kind: 'probe', setup: this.setup, inputs: this.sample } as const;
    this.prober = new Child(request, (reply) => decide(reply.kind === 'probed' ? reply.device : 'cpu'));
    this.prober.hold(false);
    this.timer = setTimeout(() => decide('cpu'), PROBE_LIMIT).unref();
  }
}

/** A home folder may be shared among machines. */
function verdictFile(options: EngineOptions): string {
  const arithmetic = JSON.stringify([hostname(), options.precision, options.runtime || '']);
  return home('cache', 'devices', fingerprint(options, { device: 'cpu', precision: 'float32', arithmetic }));
}

export function recall(options: EngineOptions): Device | undefined {
  try {
    const file = verdictFile(options);
    if (Date.now() - statSync(file).mtimeMs > VERDICT_LIFE) return undefined;
    const verdict = readFileSync(file, 'utf8');
    return DEVICES.find((device): device is Device => device !== 'auto' && device === verdict);
  } catch {
    return undefined;
  }
}

export function remember(options: EngineOptions, device: Device): void {
  try {
    const file = verdictFile(options);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, device);
  } catch {
    // The next run will probe again.
  }
}
