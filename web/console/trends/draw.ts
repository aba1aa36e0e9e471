import type uPlot from 'uplot';
import type { TrendPoint } from '../../../shared/trends/api.ts';
import type { Band } from '../../../shared/trends/bands.ts';

/** A canvas cannot use a CSS variable, so it is read at each drawing. */
export function colour(token: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${token}`);
}

function withinPlot({ ctx, bbox }: uPlot, draw: () => void): void {
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  draw();
  ctx.restore();
}

export function drawBands(plot: uPlot, bands: Band[]): void {
  const { ctx, bbox } = plot;
  const yOf = (limit: number | undefined, otherwise: number): number =>
    limit === undefined ? otherwise : plot.valToPos(limit, 'y', true);
  withinPlot(plot, () => {
    for (const { fromMs, toMs, min, max } of bands) {
      const left = plot.valToPos(fromMs, 'x', true);
      const width = plot.valToPos(toMs, 'x', true) - left;
      const [top, bottom] = [yOf(max, 0), yOf(min, bbox.top + bbox.height + 10)];
      ctx.fillStyle = colour('accent-tint');
      ctx.fillRect(left, top, width, bottom - top);
      ctx.fillStyle = colour('edge');
      for (const y of [top, bottom]) ctx.fillRect(left, y, width, devicePixelRatio);
    }
  });
}

export function drawCriticalLimits(plot: uPlot, bands: Band[]): void {
  const { ctx } = plot;
  withinPlot(plot, () => {
    ctx.strokeStyle = colour('alarm');
    ctx.lineWidth = 2 * devicePixelRatio;
    ctx.setLineDash([6 * devicePixelRatio, 4 * devicePixelRatio]);
    ctx.beginPath();
    for (const { fromMs, toMs, min, max } of bands) {
      for (const limit of [min ?? [], max ?? []].flat()) {
        const y = plot.valToPos(limit, 'y', true);
        ctx.moveTo(plot.valToPos(fromMs, 'x', true), y);
        ctx.lineTo(plot.valToPos(toMs, 'x', true), y);
      }
    }
    ctx.stroke();
  });
}

/** A triangle for each abnormal reading, and a larger diamond for a critical one. */
export function drawAbnormal(plot: uPlot, points: TrendPoint[]): void {
  const { ctx } = plot;
  withinPlot(plot, () => {
    ctx.fillStyle = colour('alarm');
    for (const { atMs, reading, critical } of points.filter(({ abnormal }) => abnormal)) {
      const size = (critical ? 10 : 7) * devicePixelRatio;
      const shoulder = critical ? 0 : size * 0.8;
      const [x, y] = [plot.valToPos(atMs, 'x', true), plot.valToPos(reading, 'y', true)];
      ctx.beginPath();
      ctx.moveTo(x, y - size);
      ctx.lineTo(x + size, y + shoulder);
      if (critical) ctx.lineTo(x, y + size);
      ctx.lineTo(x - size, y + shoulder);
      ctx.fill();
    }
  });
}
