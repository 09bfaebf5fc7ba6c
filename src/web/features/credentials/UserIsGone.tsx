import type { ReactNode } from 'react';
import { TextLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/tones.tsx';

export function UserIsGone({ userId, children }: { userId: string; children?: ReactNode }): ReactNode {
  return (
    <Notice tone="info" title={`You have no sandbox user ${userId}`}>
      It may have expired, or someone may have deleted it. {children}{' '}
      <TextLink to="/portal/testing" search={{ view: 'calls', user: userId }}>
        Look for its calls in the log
      </TextLink>
    </Notice>
  );
}
