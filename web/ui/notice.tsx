import { Info, type LucideIcon, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

/** Normal is quiet and grey. Colour is kept for what needs attention. */
export type Tone = 'quiet' | 'info' | 'warn' | 'alarm' | 'critical';

const ICONS = { info: Info, warn: TriangleAlert, alarm: OctagonAlert };

/** A state. It has a shape and a word, so that nothing rests on colour. */
export function Badge({
  tone = 'quiet',
  icon: Icon,
  children,
}: {
  tone?: Tone;
  icon: LucideIcon;
  children: ReactNode;
}): ReactNode {
  return (
    <span className={`badge ${tone}`}>
      <Icon aria-hidden />
      {children}
    </span>
  );
}

export function Notice({
  tone = 'info',
  children,
}: {
  tone?: keyof typeof ICONS;
  children: ReactNode;
}): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === 'alarm' ? 'alert' : undefined}>
      <Icon aria-hidden />
      <div className="grow">{children}</div>
    </div>
  );
}

/** An empty page says what to do first. */
export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="card stack empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}
