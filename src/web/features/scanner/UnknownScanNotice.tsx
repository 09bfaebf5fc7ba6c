import type { ReactNode } from 'react';
import { spellOut } from '../../../domain/diagnosis/visible.ts';
import { describeLayouts } from '../../../domain/keyboards/describe-layouts.ts';
import type { UnknownScan } from '../../../domain/scanner/read-scan.ts';
import { Notice } from '../../ui/tones.tsx';
import { likelyCountries } from './likely-countries.ts';

export function UnknownScanNotice({ scan: { text, layouts } }: { scan: UnknownScan }): ReactNode {
  const sent = (
    <>
      The scanner sent: <code>{spellOut(text.slice(0, 200))}</code>
      <br />
    </>
  );
  return layouts.length > 0 ? (
    <Notice tone="bad" title="This is the code of a pack, but its digits arrive as other characters">
      {sent}
      {describeLayouts(layouts, likelyCountries())} Caps Lock can have the same effect. Scan the first three codes to
      see which setting to change.
    </Notice>
  ) : (
    <Notice tone="warn" title="This scan is not one of the three codes, the PPN code, or the code of a pack">
      {sent}
      If you scanned a pack, scan its square code, or check the scanner with the codes below. If you scanned one of
      those, characters were lost, or the scanner uses a keyboard layout that this check does not know. Increase the
      scanner’s “Keystroke delay”, and set its “Keyboard country” to match this computer.
    </Notice>
  );
}
