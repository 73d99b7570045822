import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { readSettings } from '../../server/src/lsp/settings';

const defaults = readSettings(undefined).settings;
const properties = Object.entries(manifest.contributes.configuration.properties);
const nested = (name, value) =>
  name
    .split('.')
    .slice(1)
    .reduceRight((inner, key) => ({ [key]: inner }), value);

test.each(properties)('the server reads %s as the manifest describes it', (name, property) => {
  expect(defaults).toMatchObject(nested(name, property.default));
  for (const value of property.enum ?? []) {
    expect(readSettings(nested(name, value))).toMatchObject({ settings: nested(name, value), wrong: [] });
  }
});

test('a wrong value costs only its own setting', () => {
  const { settings, wrong } = readSettings({
    model: { beams: 0, device: 'cpu' },
    check: { disabled: [1, 2] },
    inline: 3,
  });
  expect(settings).toEqual({ ...defaults, model: { ...defaults.model, device: 'cpu' } });
  expect(wrong.sort()).toEqual(['emebal.check.disabled', 'emebal.inline', 'emebal.model.beams']);
});

test('an untrusted folder can set nothing that picks code or a model to load', () => {
  const restricted = manifest.capabilities.untrustedWorkspaces.restrictedConfigurations;
  expect(restricted).toEqual(expect.arrayContaining(['emebal.model.name', 'emebal.model.byLanguage']));
  expect(manifest.contributes.configuration.properties['emebal.model.runtime'].scope).toBe('machine');
});
