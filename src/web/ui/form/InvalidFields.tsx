import { Anchor } from '@mantine/core';
import type { ReactNode, Ref } from 'react';
import { MESSAGES } from '../../../contract/messages.ts';
import { Notice } from '../tones.tsx';

function focusField(id: string): void {
  const element = document.getElementById(id);
  (element?.querySelector('input') ?? element)?.focus();
}

interface Props {
  fields: { id: string; label: string; error: string | undefined }[];
  title?: string | undefined;
  ref: Ref<HTMLDivElement>;
}

/** Lists the fields that have an error, each with a link to it. */
export function InvalidFields({ fields, title = MESSAGES.invalidForm, ref }: Props): ReactNode {
  const invalid = fields.filter(({ error }) => error);
  if (invalid.length === 0) return null;
  return (
    <Notice tone="bad" title={title} ref={ref}>
      <ul>
        {invalid.map(({ id, label, error }) => (
          <li key={id}>
            <Anchor
              component="button"
              type="button"
              c="var(--bad)"
              ta="left"
              py={2}
              style={{ verticalAlign: 'top' }}
              onClick={() => focusField(id)}
            >
              {label}: {error}
            </Anchor>
          </li>
        ))}
      </ul>
    </Notice>
  );
}
