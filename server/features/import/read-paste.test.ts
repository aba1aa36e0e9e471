import { describe, expect, test } from 'vitest';
import { cellsIn, gridOrRefusal, sheetsIn } from './testing/grids.ts';

describe('HTML', () => {
  test('from Excel has its merges and hidden lines, but text that spills over is not merged', async () => {
    const [sheet] = await sheetsIn(`Version:1.0\r\nStartHTML:0000000105\r\n
      <html xmlns:x="urn:schemas-microsoft-com:office:excel"><head><style><!-- td {} --></style></head>
      <body><table><!--StartFragment--><col span=2><col style='display:none'>
      <tr><td colspan=3 class=xl65>Boiler
        house</td></tr>
      <tr><td rowspan=2>Pump</td><td>Oil<br>\n level</td><td x:num="0.125">0.13</td></tr>
      <tr style='display:none'><td>Flow</td><td x:num="1500">1,500</td></tr>
      <tr><td colspan=2 style='mso-ignore:colspan'>Long te<span style='display:none'>xt</span></td>
        <td x:num>75%</td></tr></table></body></html>`);
    expect(sheet).toMatchObject({
      rows: [
        { cells: ['Boiler house'] },
        { cells: ['Pump', 'Oil\nlevel', '0.125'] },
        { cells: ['', 'Flow', '1500'], isHidden: true },
        { cells: ['Long text', '', '75%'] },
      ],
      merges: [
        { top: 0, left: 0, bottom: 0, right: 2 },
        { top: 1, left: 0, bottom: 2, right: 0 },
      ],
      hiddenColumns: [2],
    });
  });

  test('from Word has its paragraphs and all its tables, one below the other', async () => {
    const [sheet] = await sheetsIn(`<html><head><title>Doc</title>
      <!--[if gte mso 9]><xml><w:View>Normal</w:View></xml><![endif]--></head><body>
      <h1>Night round<o:p></o:p></h1><div align=center><table class=MsoTableGrid><tr>
      <td><p><![if !supportLists]>1.<span>&nbsp;&nbsp;</span><![endif]>Oil &amp; water</p><p>Top up</p></td>
      <td><p><span style='font-family:Symbol'>£</span> 70&nbsp;<sup>o</sup>C</p></td></tr></table></div>
      <p><o:p>&nbsp;</o:p></p><p><b>Fans</b></p>
      <table><tr><td>&le; 5 m<sup>3</sup>/h<td>&lt; 10<sup>-3</sup> mbar</table></body></html>`);
    expect(sheet?.rows.map(({ source, cells }) => [source.row, ...cells])).toEqual([
      [1, 'Night round'],
      [2, '1.  Oil & water\nTop up', '≤ 70 °C'],
      [4, 'Fans'],
      [5, '≤ 5 m³/h', '< 10^-3 mbar'],
    ]);
  });

  test.each([
    ['LibreOffice', '<!DOCTYPE html><table><tr><td sdval="0.755">76%<td sdval="46517">5/10/27'],
    [
      'Google Sheets',
      `<meta charset='utf-8'><google-sheets-html-origin><table><tbody><tr>
        <td data-sheets-value="{&quot;1&quot;:3,&quot;3&quot;:0.755}">76%</td><td>5/10/27</td>`,
    ],
  ])('from %s has the digits that were rounded off', async (_program, html) => {
    expect(await cellsIn(html)).toEqual([['75.5%', '5/10/27']]);
  });

  test('gives a table that frames another no cell, and a table in a cell as its lines', async () => {
    const inner = '<table><tr><td>a<td>b<tr><td>c</table>';
    const html = `<table><tr><td><table><tr><td>Pump</td><td>${inner}</td></table></table>`;
    expect(await cellsIn(html)).toEqual([['Pump', 'a b\nc']]);
  });

  test('gives a merged code to each of its rows', async () => {
    const html = '<table><tr><td>Check<td>Code<tr><td>Oil<td rowspan=2>007<tr><td>Noise<tr><td>Fan';
    expect(await cellsIn(html)).toEqual([
      ['Check', 'Code'],
      ['Oil', '007'],
      ['Noise', '007'],
      ['Fan'],
    ]);
  });

  test('gives only text', async () => {
    const html = '<table><tr><td><script>alert(1)</script><img src=x onerror=y>&lt;b&gt;Pump';
    expect(await cellsIn(html)).toEqual([['<b>Pump']]);
  });

  test('has its spans cut to the table and to the columns that are read', async () => {
    const [sheet] = await sheetsIn(
      '<table><tr><td colspan=999999999 rowspan=999999999>A<td>B<tr><td>C</table><p>D',
    );
    expect(sheet?.merges).toEqual([{ top: 0, left: 0, bottom: 1, right: 255 }]);
    expect(sheet?.rows.map(({ cells, overflow }) => [...cells, overflow])).toEqual([
      ['A', 'B'],
      ['C'],
      ['D', ''],
    ]);
  });

  test.each([
    ['too-complex', `<table>${'<div>'.repeat(300)}`],
    ['too-many-rows', `<table>${'<tr><td>x'.repeat(10_001)}`],
    [
      'not-a-sheet',
      '<?xml version="1.0"?><Workbook xmlns="urn:x"><Table><Row/></Table></Workbook>',
    ],
  ])('is refused as %s', async (code, html) => {
    expect(await gridOrRefusal(html)).toMatchObject({ code });
  });
});

describe('text', () => {
  test('is cut at its tabs, however many commas it has', async () => {
    expect(await cellsIn('Oil, water, air\tOK\r\nBelts, guards, feet\t1,5\r\n')).toEqual([
      ['Oil, water, air', 'OK'],
      ['Belts, guards, feet', '1,5'],
    ]);
  });

  test('with tabs has quotation marks as the clipboard writes them', async () => {
    expect(await cellsIn('"A" pump\t2" pipe\n"Oil\nlevel ""high"""\t"OK"\n')).toEqual([
      ['"A" pump', '2" pipe'],
      ['Oil\nlevel "high"', 'OK'],
    ]);
  });

  test('keeps every cell as it was typed', async () => {
    const cells = ['<Site>', '007', '5-10', '1E5', '75%', '=A1', 'TRUE', '1/2'];
    expect(await cellsIn(cells.join())).toEqual([cells]);
  });
});
