import { expect, test } from 'vitest';
import { checksOf } from '../../checklists/checklist.ts';
import { draftOf, outline } from '../testing/drafts.ts';

test.each([
  'Sección|Revisión|Revisión (inglés)|Tipo|Unidad|Mínimo|Máximo|Opciones|Esperado|Contador|Si es anormal',
  'SECCION|punto|Punto (ingles)|Tipo de respuesta|unidad|MINIMO|maximo|opciones|Respuestas esperadas|contador|si es anormal',
])("a table in the catalogue's Spanish raises no question: %s", (header) => {
  const draft = draftOf([
    header,
    'Caldera 1|Presión de vapor|Steam pressure|lectura|psi|90|120',
    'Caldera 1|Modo del quemador||opción||||Automático/Manual|Automático',
    'Caldera 1|Sin fugas de gas||Estado|||||||nota, foto',
    'Agua|Consumo||LECTURA|L|||||Sí',
    'Agua|Bomba||opcion||||Marcha/Paro|Marcha',
  ]);
  expect(outline(draft)).toEqual([
    '# Caldera 1',
    'Presión de vapor: reading 90..120 psi',
    'Modo del quemador: Automático/Manual = Automático',
    'Sin fugas de gas: status',
    '# Agua',
    'Consumo: reading L',
    'Bomba: Marcha/Paro = Marcha',
  ]);
  expect(checksOf(draft)).toMatchObject([
    { secondLabel: 'Steam pressure' },
    {},
    { whenAbnormal: { note: true, photo: true } },
    { meter: true },
    {},
  ]);
});

test('everyday Spanish headers, types and limits are read', () => {
  const draft = draftOf([
    'Equipo|Descripción|Tipo|Unidades|Desde|Hasta|Rango|Esperado',
    'Bomba 1|Presión|número|bar|2|4',
    'Bomba 1|Humos|número||||máx. 220 °C',
    'Bomba 1|¿Gira?|sí/no|||||sí',
  ]);
  expect(outline(draft)).toEqual([
    '# Bomba 1',
    'Presión: reading 2..4 bar',
    'Humos: reading ..220 °C',
    '¿Gira?: sí/no = sí',
  ]);
});
