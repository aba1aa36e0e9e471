import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { Link } from 'wouter';

interface Look {
  look?: 'primary' | 'danger' | 'quiet';
  icon?: LucideIcon;
}

function classOf(look: Look['look'], extra: string | undefined): string {
  return ['button', look, extra].filter(Boolean).join(' ');
}

/** With an icon and no words, give it an `aria-label`. */
export function Button({
  look,
  icon: Icon,
  className,
  children,
  ...rest
}: Look & ComponentProps<'button'>): ReactNode {
  return (
    <button type="button" className={classOf(look, className)} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

type LinkButtonProps = Look & {
  href: string;
  /** Kept with the browser's history entry. */
  state?: object;
  onClick?(event: MouseEvent): void;
  className?: string;
  'aria-label'?: string;
  children?: ReactNode;
};

export function LinkButton({
  look,
  icon: Icon,
  className,
  children,
  ...rest
}: LinkButtonProps): ReactNode {
  return (
    <Link className={classOf(look, className)} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </Link>
  );
}
