import { unzipSync } from 'fflate';
import {
  XmlBufferInputProvider,
  XmlDocument,
  XsdValidator,
  xmlCleanupInputProvider,
  xmlRegisterInputProvider,
} from 'libxml2-wasm';

/** Returns a function that checks a SOAP message against the published XSD. It returns libxml2's error, if there is one. */
export async function publishedSchema(portal, version) {
  const files = unzipSync(await portal.guest.get(`/sandbox/wsdl/${version}`));
  xmlRegisterInputProvider(new XmlBufferInputProvider(files));
  const messages = XmlDocument.fromBuffer(files['messages.xsd'], { url: 'messages.xsd' });
  const validator = XsdValidator.fromDoc(messages);
  xmlCleanupInputProvider();
  return (xml) => {
    let document;
    try {
      document = XmlDocument.fromString(xml);
      validator.validate(document.get('/*/*[local-name()="Body"]/*'));
      return undefined;
    } catch (error) {
      return `${document ? 'invalid' : 'malformed'}: ${error.message}`;
    } finally {
      document?.dispose();
    }
  };
}
