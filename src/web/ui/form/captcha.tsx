import 'altcha/external';
import 'altcha/altcha.css';
import type { WidgetMethods } from 'altcha/types';
import type {} from 'altcha/types/react';
import Pbkdf2Worker from 'altcha/workers/pbkdf2?worker';
import { type ReactNode, useRef } from 'react';
import { ApiError } from '../../../contract/errors.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { useApi } from '../../api/queries.ts';

// Load the worker from our own file. The default build uses blob workers, which the content security policy forbids.
$altcha.algorithms.set('PBKDF2/SHA-256', () => new Pbkdf2Worker());

const CONFIGURATION = JSON.stringify({
  hideFooter: true,
  hideLogo: true,
  humanInteractionSignature: false,
  minDuration: 0,
});
const STYLE = {
  '--altcha-max-width': '260px',
  '--altcha-color-base': 'var(--surface)',
  '--altcha-color-base-content': 'var(--mantine-color-text)',
  '--altcha-border-color': 'var(--line)',
};

interface Captcha {
  widget: ReactNode;
  /** Runs a call with a solved captcha, solving it first if the box was not ticked. */
  guard<Result>(call: (token: string | undefined) => Promise<Result>): Promise<Result>;
}

export function useCaptcha(): Captcha {
  const element = useRef<HTMLElement & WidgetMethods>(null);
  const isOn = useApi(siteRoutes.about, {}).data?.captcha;
  return {
    widget: isOn && (
      <altcha-widget
        ref={element}
        challenge={`/api${siteRoutes.captcha.path}`}
        configuration={CONFIGURATION}
        style={STYLE}
      />
    ),
    async guard(call) {
      const widget = element.current;
      if (!widget) return call(undefined);
      const token =
        widget.querySelector<HTMLInputElement>('input[name=altcha]')?.value || (await widget.verify())?.payload;
      if (!token) throw new ApiError(0, 'The captcha could not be solved. Check your connection and try again.');
      // A solution can be used only once.
      return call(token).finally(() => widget.reset());
    },
  };
}
