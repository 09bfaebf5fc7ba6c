/** Stored calls can be read only with these exact bytes, so never change them. The most used markup comes last. */
export const BODY_DICTIONARY = Buffer.from(
  [
    '<soap:Fault><soap:Code><soap:Value>soap:Sender</soap:Value></soap:Code><soap:Reason><soap:Text xml:lang="en">',
    '<soapenv:Envelope xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:xsd="http://www.w3.org/2001/XMLSchema">',
    '<ns1:SubUserId></ns1:SubUserId><ns1:RefClientTrxId></ns1:RefClientTrxId><ns1:Password>********</ns1:Password>',
    '<ns1:UserSoftware ns1:name="" ns1:supplier="" ns1:version=""/></ns2:G110Request>" ns1:alertId="SBX-',
    '<?xml version="1.0" encoding="UTF-8"?><soap:Envelope xmlns:soap="http://www.w3.org/2003/05/soap-envelope"><soap:Body>',
    '<ns2:G110Response xmlns:ns2="urn:wsdltypes.nmvs.eu:v5.0" xmlns:ns1="urn:types.nmvs.eu:v5.0"><ns1:Header><ns1:Auth>',
    '<ns1:ClientLoginId>SWS</ns1:ClientLoginId><ns1:UserId>SWS</ns1:UserId></ns1:Auth><ns1:Transaction>',
    '<ns1:Language>eng</ns1:Language><ns1:ClientTrxId></ns1:ClientTrxId><ns1:NMVSTrxId>100000000000</ns1:NMVSTrxId>',
    '<ns1:Timestamp>20</ns1:Timestamp></ns1:Transaction></ns1:Header><ns1:Body><ns1:Product>',
    '<ns1:ProductCode ns1:scheme="GTIN">0</ns1:ProductCode><ns1:Batch><ns1:Id></ns1:Id><ns1:ExpDate></ns1:ExpDate>',
    '</ns1:Batch></ns1:Product><ns1:Pack ns1:sn="" ns1:state="INACTIVE"><ns1:Reason>SUPPLIED</ns1:Reason></ns1:Pack>',
    '<ns1:ReturnCode ns1:code="NMVS_SUCCESS" ns1:desc="Successfully processed."/></ns1:Body></ns2:G110Response>',
    '</soap:Body></soap:Envelope>',
  ].join(''),
);
