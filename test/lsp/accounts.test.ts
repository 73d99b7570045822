import { afterAll, beforeAll, expect, test } from 'vitest';
import { SUM } from '../../server/src/lsp/accounts-messages';
import { span, startServer } from './client';

const ACCOUNT =
  '&P000001 = Account\n#atf: lang sux\n@tablet\n@obverse\n1. 4(u) udu\n2. 3(u) udu\n3. szunigin 1(gesz2) udu\n';
let server: Awaited<ReturnType<typeof startServer>>;

beforeAll(async () => {
  server = await startServer({ settings: { inline: { enabled: false } } });
});
afterAll(() => server.stop());

test('the request and the command give the same sum', async () => {
  const uri = await server.open(ACCOUNT);
  const range = span(4, 0, 6, 0);
  const { description } = await server.request(SUM, { uri, range });
  expect(description).toBe('Sum: count 70 = 1(gesz2) 1(u).');
  await server.command('emebal.sum', uri, range);
  await expect.poll(() => server.messages).toContain(description);
  expect(await server.request(SUM, { uri, range: span(0, 0, 3, 0) })).toBeNull();
});

test('the hint on a total can be turned off', async () => {
  const uri = await server.open(ACCOUNT);
  const codes = async () => (await server.diagnostics(uri)).map(({ code }) => code);
  expect(await codes()).toEqual(['total-disagrees']);
  await server.configure({ inline: { enabled: false }, check: { disabled: ['total-disagrees'] } });
  await expect.poll(codes, { timeout: 30_000 }).toEqual([]);
});
