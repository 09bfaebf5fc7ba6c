import {
  type Icon,
  IconAlertTriangle,
  IconCircleCheck,
  IconCircleDashed,
  IconCircleX,
  IconInfoCircle,
} from '@tabler/icons-react';
import type { ReactNode, Ref } from 'react';
import type { ApiError } from '../../contract/errors.ts';
import classes from './tones.module.css';

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'idle';

export const TONE_ICONS: Record<Tone, Icon> = {
  good: IconCircleCheck,
  warn: IconAlertTriangle,
  bad: IconCircleX,
  info: IconInfoCircle,
  idle: IconCircleDashed,
};

/** Shows a status with an icon and a word, never with colour alone. */
export function Status({ tone, icon, children }: { tone: Tone; icon?: Icon; children: ReactNode }): ReactNode {
  const IconComponent = icon ?? TONE_ICONS[tone];
  return (
    <span className={classes.status} data-tone={tone}>
      <IconComponent size={15} aria-hidden />
      {children}
    </span>
  );
}

function bringIntoView(notice: HTMLElement | null): void {
  notice?.focus({ preventScroll: true });
  notice?.scrollIntoView({ block: 'nearest' });
}

export function Notice({
  tone,
  title,
  children,
  announce,
  ref = announce ? bringIntoView : undefined,
}: {
  tone: Tone;
  title?: string;
  children?: ReactNode;
  /** For the result of an action: the notice takes the focus when it appears, and scrolls into view. */
  announce?: boolean;
  ref?: Ref<HTMLDivElement>;
}): ReactNode {
  const IconComponent = TONE_ICONS[tone];
  return (
    <div
      className={classes.notice}
      data-tone={tone}
      role={tone === 'bad' ? 'alert' : 'status'}
      ref={ref}
      tabIndex={ref ? -1 : undefined}
    >
      <IconComponent size={20} aria-hidden />
      <div>
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
    </div>
  );
}

/** Shows the server's error message. Several messages are shown as a list. */
export function ErrorText({ error }: { error: Error & { body?: { message: string | string[] } } }): ReactNode {
  const message = error.body?.message ?? 'Unknown error';
  return typeof message === 'string' ? (
    message
  ) : (
    <ul>
      {message.map((item) => (
        <li key={item}>{item}</li>
      ))}
    </ul>
  );
}

export function ErrorNotice({
  error,
  title,
  ref,
}: {
  error: ApiError | null;
  title?: string;
  ref?: Ref<HTMLDivElement>;
}): ReactNode {
  return (
    error && (
      <Notice
        tone="bad"
        title={title ?? (Array.isArray(error.body?.message) ? 'Validation error' : undefined)}
        ref={ref}
      >
        <ErrorText error={error} />
      </Notice>
    )
  );
}
