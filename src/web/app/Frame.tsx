import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import logo from '../ui/logo.svg';
import classes from './shell.module.css';

export function Frame({
  home,
  isConsole,
  bar,
  children,
}: {
  home: string;
  isConsole?: boolean;
  bar?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={classes.frame}>
      <a className={classes.skip} href="#main">
        Skip to content
      </a>
      <header className={classes.header} data-console={isConsole}>
        <div className={`page-width ${classes.bar}`}>
          <Link to={home} className={classes.brand} activeOptions={{ exact: true }}>
            <img src={logo} alt="" width={30} height={30} />
            {isConsole ? (
              <>
                NMVS Portal <small>Console</small>
              </>
            ) : (
              'NMVS Supplier Portal'
            )}
          </Link>
          {bar}
        </div>
      </header>
      {children}
    </div>
  );
}
