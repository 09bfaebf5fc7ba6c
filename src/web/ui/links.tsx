import { Anchor, Button, type ButtonProps } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { type SearchParams, withChanges } from './search-params.ts';

export interface Target {
  /** Without it, the link stays on this page and changes only the `search` given. */
  to?: string;
  search?: SearchParams;
  hash?: string;
}

function renderLink({ to, search, hash }: Target): (props: object) => ReactNode {
  if (to) return (props) => <Link {...props} to={to} search={search} hash={hash} activeProps={{}} />;
  const changed = (present: SearchParams): SearchParams => withChanges(present, search ?? {});
  return (props) => <Link {...props} to="." search={changed} resetScroll={false} activeProps={{}} />;
}

export function TextLink({
  children,
  inheritColour,
  onClick,
  ...target
}: Target & { children: ReactNode; inheritColour?: boolean; onClick?: () => void }): ReactNode {
  return (
    <Anchor renderRoot={renderLink(target)} c={inheritColour ? 'inherit' : undefined} onClick={onClick}>
      {children}
    </Anchor>
  );
}

export function ButtonLink({ to, search, hash, ...button }: Target & ButtonProps): ReactNode {
  return <Button renderRoot={renderLink({ to, search, hash })} {...button} />;
}
