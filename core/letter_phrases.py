"""The courtesies of a letter, by language, as pieces of regular expressions that ignore case."""

# A greeting by itself.
HELLO = (
    r"hallo|hoi+|hi|hey|hé|hai|hello|goei?[ed]?[ne]{0,2} ?(?:morgen|middag|avond|dag)|goeden ?(?:dag|avond)"
    r"|good (?:morning|afternoon|evening|day)|greetings|l\.s\.?|to whom it may concern"
    r"|guten (?:tag|morgen|abend)|moin|servus|bonjour|bonsoir|salut|hola|buen[oa]s (?:días|tardes|noches)"
    r"|buongiorno|buonasera|ciao|salve|olá|bom dia|boa tarde|hej|hei|dzień dobry|merhaba"
)
# A greeting only before a name or a comma: "Beste prijs?" is none.
DEAR = (
    r"beste|geachte|lieve|dag|dear|sehr geehrter?|lieber?|cher|chère|madame|monsieur|estimad[oa]s?|gentile"
    r"|egregio|prezad[oa]s?|szanown[iay]"
)
ADDRESSEE = (
    r"heer|heren|meneer|mijnheer|mevrouw|dames|(?:dhr|mevr|mw|mr|mrs|ms|dr)\.?|team|klantenservice|klant"
    r"|allen|allemaal|mensen|lezer|medewerkers?|collega'?s?|daar|sirs?|madam|all|there|everyone|support"
    r"|customer|service|damen|herren|herr|frau|zusammen|madame|monsieur|señor(?:a|es)?"
)
PARTICLE = r"van|de|den|der|het|'t|ten|ter|te|von|du|la|le|el|al|da|di|en|and|und|et|of|or|&"

# Never the start of a sentence, so also a closing in the middle of a line.
FORMAL_CLOSING = (
    r"(?:met )?(?:de )?(?:(?:een )?(?:vriendelijke?|hartelijke|warme|sportieve|zonnige|lieve|beste"
    r"|vr\.?) groet(?:en|jes)?)|m\.?v\.?g\.?|groetjes|hoogachtend|met (?:de meeste )?hoogachting"
    r"|(?:with )?(?:kind(?:est)?|best|warm(?:est)?) regards|yours (?:sincerely|faithfully|truly)"
    r"|(?:mit )?(?:freundlichen?|besten?|herzlichen?|viele|liebe|schöne) gr(?:ü|ue)(?:ß|ss)en?|mfg"
    r"|(?:bien )?cordialement|(?:meilleures|sincères) salutations|saludos cordiales"
    r"|(?:cordiali|distinti) saluti|atenciosamente|med (?:vänliga? hälsning(?:ar)?|venlig hilsen"
    r"|vennlig hilsen)|z poważaniem"
)
CLOSING = (
    rf"{FORMAL_CLOSING}|(?:met )?groet(?:en|je)?|grt?[jzs]?s?\.?|vr\.? ?gr\.?|liefs|regards|rgds"
    r"|sincerely(?: yours)?|best wishes|all the best|(?:best|lg|vg)(?=,)|cheers|gru(?:ß|ss)|grüße"
    r"|bien à vous|amicalement|(?:un )?saludos?|atentamente|saluti|cumprimentos|mvh|pozdrawiam"
)
# A closing only with a name under it.
THANKS = (
    r"(?:alvast |bij voorbaat )?(?:hartelijk |heel erg )?(?:bedankt|dank(?: ?(?:je|u) ?wel)?)(?: alvast)?"
    r"|(?:many )?thanks(?: again| in advance)?|thank you|(?:vielen )?danke?|merci|gracias|grazie"
    r"|(?:nog )?(?:een )?(?:fijne?|prettige?) (?:dag|avond|weekend)(?: verder| nog)?"
)
POSTSCRIPT = r"p\.? ?p?\.?s\b|n\.?b\b"

_DEVICE = (
    r"(?:i(?:phone|pad|pod|os)|android|samsung|galaxy|huawei|xperia|blackberry|htc|nokia|pixel|oneplus"
    r"|windows|outlook|yahoo|gmail|proton|aol|mail(?= (?:for|voor|für))|smartphone|tablet|phone|telefoon"
    r"|mobiel|mobile|handy|móvil)"
)
FOOTER = (
    r"(?:sent|verzonden|verstuurd|gesendet|envoyé|enviado|inviato|skickat|sendt|wysłane) "
    r"(?:from|with|via|using|vanaf|vanuit|van|met|mit|von|de|depuis|desde|do|da|dal|från|fra|z) "
    rf"(?:(?:my|mijn|m'n|meinem|mon|mi|meu|mio|min|mojego|the) )?{_DEVICE}"
    rf"(?:[ -](?:{_DEVICE}|for|voor|für|pour|para|on|op|app|device|apparaat|secure|e?mail|wireless"
    r"|[a-z]?\d\w*)){0,8}"
    rf"|von meinem {_DEVICE}(?:[ -]\w+){{0,2}} gesendet"
    r"|(?:get|download|télécharger|obtener) outlook (?:for|voor|pour|para) (?:ios|android|mac)"
    r"|outlook (?:voor|für) (?:ios|android) (?:downloaden|beziehen)"
    r"|you received this message because you are subscribed to .{1,150}"
    r"|(?:je hebt|u hebt|u ontvangt|je ontvangt) dit bericht (?:ontvangen )?omdat (?:je"
    r"|u) .{0,12}geabonneerd .{1,150}|to (?:unsubscribe from this group|view this discussion)\b.{1,250}"
    r"|als (?:je je|u zich) wilt afmelden bij deze groep .{1,250}"
    r"|(?:please )?consider the environment before printing(?: this(?: e-?mail| message)?)?"
    r"|denk aan het milieu,? voor(?:dat)? (?:u|je) (?:deze e-?mail|dit bericht) (?:print|afdrukt)"
    r"|(?:this e-?mail has been checked for viruses|(?:deze e-?mail"
    r"|dit e-mailbericht) is gecontroleerd op virussen)(?: (?:by|met|door)(?: [\w-]+){1,3})?"
)

# Legal small print holds several of these. In lower case.
DISCLAIMER = (
    r"disclaimer|confidential|privileged|intended (?:recipient|solely|only|for the)|addressee|in error"
    r"|by mistake|notify the sender|prohibited|unauthori[sz]ed|no liability|vertrouwelijk|geadresseerde"
    r"|uitsluitend bestemd|bestemd (?:voor|is)|abusievelijk|per abuis|onterecht ontvang|de afzender"
    r"|geen rechten|ontleend|ontlenen|niet toegestaan|geen (?:enkele )?aansprakelijkheid|vertraulich"
    r"|adressat|irrtümlich|nicht gestattet|confidentiel|destinataire|par erreur|confidencial|destinatario"
)
DISCLAIMER_START = (
    r"\W*(?:disclaimer|confidentiality|(?:important |legal )?notice"
    r"|(?:th(?:is|e)|dit|deze|de|aan|diese|ce|este)\b.{0,50}?\b(?:e-?mail|message|communication"
    r"|transmission|(?:e-?mail)?bericht|informati|nachricht|courriel|mensaje))"
)
DISCLAIMER_SEQUEL = (
    rf"{DISCLAIMER}|e-?mail|message|bericht|nachricht"
    r"|delete|verwijder|vernietig|disclos|copy|virus|aansprakelijk"
)

# Words that sentences have, and names, job titles and addresses do not.
PROSE = (
    r"ik|mijn|mij|wij|we|ons|onze|u|uw|je|jij|jullie|is|zijn|was|heb|heeft|hebben|kan|kun|kunt|wil|moet"
    r"|wordt|komt|niet|geen|nog|ook|graag|aub|svp|spoed|dringend|let|zie|trouwens|annuleren|retour|klacht"
    r"|advocaat|i|my|me|you|your|our|are|have|has|not|please|also|urgent|asap|btw(?=,)|cancel|refund|ich"
    r"|bitte|nicht|ist|vous|est|pas|nieuwe?|gewijzigd|waar|wanneer|waarom|where|when|why|\d+ ?(?:x|stuks)"
    r"|(?:bestel|order|factuur|klant|pakket|zending|referentie|dossier|invoice|track)(?:l?ing|nummer|nr"
    r"|code)?(?=\W{1,3}(?:\w+\W{1,3}){0,2}\w*\d)"
)
# Lower-case words that do belong in a signature.
SIGNATURE_WORD = (
    rf"{PARTICLE}|tel|telefoon|mob|mobiel|phone|mobile|fax|mail|web|website|kvk|btw|iban"
    r"|namens|bij|at|the|for|voor|(?:maan|dins|woens|donder|vrij|zater|zon)dag|ma|di|wo|do|vr|tot|uur|op"
    r"|aanwezig|werkdagen|\w{2,20}(?:werker|manager|eur|ist|ant|aar|service|koop|administratie|leider"
    r"|officer|engineer|support)"
)
# Trades that make an everyday question a matter for a person.
TELLING_TRADE = (
    r"advoca(?:at|te|ten|tenkantoor)|juriste?n?|(?:gerechts)?deurwaarder|notaris|curator|bewindvoerder"
    r"|inspecteur|journaliste?|verslaggever|verslaggeefster|(?:eind)?redacteur|redactrice|redactie"
    r"|lawyers?|attorneys?|solicitors?|barrister|paralegal|counsel|reporter|correspondent|editor|newsroom"
    r"|(?:privacy|data protection) officer|functionaris gegevensbescherming"
)
