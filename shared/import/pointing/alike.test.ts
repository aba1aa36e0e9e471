import { describe, expect, test } from 'vitest';
import { Pointer, sheetOf } from '../testing/pointing.ts';

describe('like rows', () => {
  const ROWS = [
    'Check|Type|Unit',
    'Paine|reading|bar',
    'Kuittaus|text',
    'Virta|reading|A',
    'Kuittaus|text',
    'Vuodot|status',
  ];

  test('are those with the same name, and not those that look like any other check', () => {
    const pointer = new Pointer(sheetOf('Day', ROWS)).say('A3', { type: 'lines', role: 'skip' });
    expect(pointer.offered).toEqual(['text: Day A5:C5']);
    expect(pointer.offers[0]?.places[0]?.name).toBe('Kuittaus');
    expect(pointer.take('text').outline).toEqual([
      '# Day',
      'Paine: reading bar',
      'Virta: reading A',
      'Vuodot: status',
    ]);
    expect(pointer.offered).toEqual([]);
  });

  test('have the same name beside any machine', () => {
    const rows = [
      'Equipment|Check',
      'Kattila|Paine',
      'Kattila|Kuittaus',
      'Pumppu|Virta',
      'Pumppu|Kuittaus',
    ];
    const pointer = new Pointer(sheetOf('Day', rows)).say('B3', { type: 'lines', role: 'skip' });
    expect(pointer.offered).toEqual(['text: Day A5:B5']);
  });

  test('are those of a rare shape, with the same sorts of cell, though not for a kind', () => {
    const rows = [
      'Check|Unit',
      'Koukku|tilanne',
      'Aukko|mm',
      'Salpa',
      'Laakeri',
      'Köysi|arvio',
      'Rumpu',
    ];
    const offered = (role: 'section' | 'photo') =>
      new Pointer(sheetOf('Day', rows)).say('A2', { type: 'lines', role }).offered;
    expect(offered('section')).toEqual(['shape: Day A6:B6']);
    expect(offered('photo')).toEqual([]);
  });

  test('are found by their names, whatever their running numbers and past answers', () => {
    const log = (name: string, rows: string[]) => sheetOf(name, ['No.|Check|Result', ...rows]);
    const pointer = new Pointer(
      log('Day', ['1|Paine|4', '2|Virta|5', '3|Kello|6']),
      log('Night', ['1|Teho|7', '2|Taso|8', '3|Lämpö|6', '4|Kello|9']),
    ).say('B4', { type: 'lines', role: 'skip' });
    expect(pointer.offered).toEqual(['text: Night A5:C5']);
  });

  test('are also those with the same text beside their names', () => {
    const rows = ['Check|Type|Unit', 'Ovi||K', 'Paine||bar', 'Luukku||K', 'Virta||A'];
    const pointer = new Pointer(sheetOf('Day', rows)).say('A2', { type: 'lines', role: 'status' });
    expect(pointer.offered[0]).toBe('beside: Day A4:C4');
    expect(pointer.take('beside').outline).toContain('Luukku: status');
  });

  test('are never those that she has pointed at herself', () => {
    const pointer = new Pointer(sheetOf('Day', ROWS))
      .say('A6', { type: 'lines', role: 'check' })
      .say('A3', { type: 'lines', role: 'skip' });
    expect(pointer.offered).toEqual(['text: Day A5:C5']);
  });

  test('are not offered when nothing was changed', () => {
    const pointer = new Pointer(sheetOf('Day', ROWS)).say('A2', { type: 'lines', role: 'check' });
    expect(pointer.offered).toEqual([]);
  });
});

describe('like tables', () => {
  const day = sheetOf('Day', ['Check|Unit|Ala|Ylä', 'Paine|bar|1|2', 'Virta|A|3|4']);
  const moved = sheetOf('Night', ['Yövuoro', '', 'Check|Ylä|Huom|Ala|Unit', 'Lämpö|60||20|°C']);
  const other = sheetOf('Roof', ['Check|Type', 'Drains|status']);

  test('get all that was said of a table, under the same headers wherever they are', () => {
    const pointer = new Pointer(day, moved, other)
      .say('C2', { type: 'fields', role: 'min' })
      .say('D2', { type: 'fields', role: 'max' });
    expect(pointer.offered).toEqual(['tables: Night A1:E4']);
    expect(pointer.take('tables').outline).toContain('Lämpö: reading 20..60 °C');
    expect(pointer.offered).toEqual([]);
  });

  test('get a typed unit on the row of the same name, and not on the row in its place', () => {
    const night = sheetOf('Night', ['Check|Unit|Ala|Ylä', 'Teho|kW|1|2', 'Paine|bar|3|4']);
    const pointer = new Pointer(day, night).say('A2', { type: 'typed', typed: { unit: 'kPa' } });
    pointer.mapping = pointer.offers[0]?.take() ?? pointer.mapping;
    expect(pointer.mapping.blocks[1]?.typed).toEqual({ 2: { unit: 'kPa' } });
  });

  test('get the role of a column that has no title, after one that has moved', () => {
    const own = sheetOf('Day', ['Check|Unit||Ala', 'Paine|bar|x|1', 'Virta|A|y|3']);
    const night = sheetOf('Night', ['Check|Huom|Unit||Ala', 'Teho|z|kW|x|1']);
    const pointer = new Pointer(own, night).say('C2', { type: 'fields', role: 'location' });
    expect(pointer.take('tables').mapping.blocks[1]?.fields[3]).toBe('location');
  });

  test('can be removed together', () => {
    const pointer = new Pointer(day, moved, other).say('A1', { type: 'remove-table' });
    expect(pointer.take('tables').tables).toEqual(['Roof A1:B2']);
  });
});

describe('like sheets', () => {
  const form = (name: string, checks: string[]) =>
    sheetOf(name, [`Laitos ${name}`, 'Kohde|Laatu', ...checks, 'Tarkastaja|Päivä', 'Esimies|Aika']);
  const sheets = [
    form('1', ['Paine|bar', 'Virta|A']),
    form('2', ['Lämpö|°C', 'Jännite|V', 'Teho|kW']),
    sheetOf('Phones', ['', '', '|Matti|123', '|Liisa|456']),
  ];

  test('get its tables and roles, though they are longer', () => {
    const pointer = new Pointer(...sheets)
      .say('A2:B4', { type: 'new-table' })
      .say('A2', { type: 'only-table' })
      .say('A2', { type: 'lines', role: 'header' })
      .say('A3', { type: 'fields', role: 'check' })
      .say('B3', { type: 'fields', role: 'unit' })
      .take('sheets');
    expect(pointer.tables.slice(0, 2)).toEqual(['1 A2:B4', '2 A2:B5']);
    expect(pointer.outline.slice(4, 7)).toEqual([
      'Lämpö: reading °C',
      'Jännite: reading V',
      'Teho: reading kW',
    ]);
  });

  test('are left out together and used together, and a correction does not bring one back', () => {
    const pointer = new Pointer(...sheets).say('A1', { type: 'skip-sheet' }).take('sheets');
    expect(pointer.mapping.skippedSheets).toEqual(['1', '2']);
    expect(pointer.say('A3', { type: 'fields', role: 'check' }).offered).toEqual([]);
    pointer.say('A1', { type: 'use-sheet' }).take('sheets');
    expect(pointer.mapping.skippedSheets).toEqual([]);
  });
});
