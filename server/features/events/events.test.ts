import { expect, test } from 'vitest';
import { followEvents } from '../../../shared/events/api.ts';
import { EVENT_TYPES } from '../../../shared/events/catalogue.ts';
import { updateOperator } from '../../../shared/operators/api.ts';
import { testServer } from '../../testing/server.ts';

const server = await testServer();

test('the API description gives every type of event with its data', async () => {
  const { paths } = await (await server.fetch('/api/v1/openapi.json')).json();
  const { content } = paths['/api/v1/sites/{siteId}/events'].get.responses[200];
  const [, { anyOf: types }] = content['application/json'].schema.properties.events.items.allOf;
  expect(types.map(({ properties }) => properties.type.enum[0])).toEqual(EVENT_TYPES);
  expect(types[EVENT_TYPES.indexOf('tablet.silent')].properties.data.required).toEqual([
    'name',
    'sinceMs',
    'unsent',
  ]);
});

test('an event keeps the fields that 0.1.0 gave it, and lists what changed', async () => {
  const { console, a } = await server.plant();
  const body = { name: 'Ann', disabled: false, pin: '4321' };
  await console.call(updateOperator, { params: { operatorId: a.id }, body });
  const { events } = await (await console.send(followEvents)).json();
  expect(events.at(-1).data).toEqual({
    ...{ name: 'Ann', disabled: false, pinReset: true },
    changes: [{ field: 'name', from: a.name, to: 'Ann' }],
  });
});
