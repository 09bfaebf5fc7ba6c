import type { ReactNode } from 'react';
import { ButtonLink } from '../../ui/links.tsx';

export function BaselineLinks(): ReactNode {
  return (
    <>
      <ButtonLink variant="default" to="/portal/products">
        Products
      </ButtonLink>
      <ButtonLink variant="default" to="/portal/practice-runs">
        Practice runs
      </ButtonLink>
    </>
  );
}
