"""What mail servers and auto-responders call themselves and say. Without case and accents."""

import re

from core.text import fold


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(fold("|".join(patterns)))


DAEMON = _any_of(r"(?:mail(?:er)?[-_. ]?daemon|mail[-_.]?delivery.*|mdaemon|microsoftexchange[0-9a-f]{32})")
DAEMON_NAME = _any_of(
    r"\bmail(?:er)?[- ]daemon|\bmail delivery (?:sub)?(?:system|service|agent)|^internet mail delivery"
)
SYSTEM_NAME = _any_of(r'^"?(?:postmaster|mail ?(?:administrator|server|system))')
NO_REPLY = _any_of(
    r"(?:^|[-_.+])(?:no[-_.]?reply|(?:do[-_.]?not|dont)[-_.]?(?:reply|respond)|niet[-_.]?(?:be)?antwoorden"
    r"|geen[-_.]?(?:antwoord|reply)|ne[-_.]?pas[-_.]?repondre|nicht[-_.]?antworten|keine[-_.]?antwort"
    r"|no[-_.]?responder|nao[-_.]?responda|non[-_.]?rispondere|auto[-_.]?(?:reply|responder))",
    r"noreply$",
)
# Whose Reply-To is no visitor of a contact form.
ROLE = _any_of(
    r"support|help|service|contact|info|sales|billing|team|hello|reply|care|admin|office|[0-9a-f]{12}"
)

# A person's answer to, or forward of, a machine's mail keeps its subject behind one of these.
PASSED_ON = _any_of(r"(?:\[[^\]]{0,40}\] ?)?(?:re|fwd?|antw|doorst|aw|wg|tr|sv|vs|rv|enc|res|odp) ?:")

# How servers title a bounce, and below that, looser words that a customer may use for a parcel too.
BOUNCE_SUBJECT = _any_of(
    r"delivery status notification|undelivered mail returned|mail delivery (?:fail|status|system|subsystem)",
    r"^returned mail\b|^undeliver(?:able|ed) (?:e?-?mail|message)|^mail system error|^failure notice$",
    r"^(?:undeliverable|onbestelbaar|unzustellbar|non remis|no se puede entregar|non recapitabile) ?:",
)
FAILURE_SUBJECT = _any_of(
    r"deliver|returned|fail|error|bounce|reject|block|geweigerd|geblokkeerd|quarant|warning|notice|notification|unknown"
    r"|not (?:sent|listed|found)",
    r"bezorg|bestelbaar|afgeleverd|zustell|remis|entreg|recapit|доставл|エラー|配信|送信|退信",
)
SERVER_WORDS = _any_of(
    r"\b[45]\d\d[ -]#?[45]\.\d{1,3}\.\d|\b55[0-4] .{0,80}(?:user|mailbox|recipient|address|reject)",
    r"(?:final|original)-recipient:|reporting-mta:|diagnostic-code:|transcript of session|\brcpt to ?:",
    r"(?:e?-?mail|message)\b.{0,80}(?:could ?n.t|can ?n.t|was ?n.t|not) (?:be |been )?delivered",
    r"(?:unable|n.t able|not able|failed) to deliver (?:your |the |this )?(?:following )?(?:e?-?mail"
    r"|message)",
    r"(?:e?-?mail|message) (?:[^ ]+ ){0,3}(?:was|has been) (?:rejected|blocked|quarantined)"
    r"|(?:bericht|e-?mail) (?:[^ ]+ ){0,3}(?:is|werd) (?:geweigerd|geblokkeerd|tegengehouden)",
    r"(?:content|security|mail|attachment|spam) (?:policy|filter)|spamfilter|beveiligingsbeleid",
    r"following (?:address|recipient)|delivery (?:has failed|to these)"
    r"|permanent (?:fatal )?(?:error|failure)",
    r"user unknown|unknown user|no such (?:user|mailbox)|mailbox (?:is )?(?:full|unavailable)"
    r"|(?:over|exceeded) quota",
    r"created automatically by mail|this is the .{0,20}(?:program|mail system) at"
    r"|invalid (?:recipient|address)",
    r"(?:bericht|e-?mail)\b.{0,60}niet (?:worden )?(?:bezorgd|afgeleverd)|nachricht.{0,60}nicht zugestellt",
    r"送信できませんでした|配信できませんでした|宛先.{0,30}(?:見つかりません|不明)|не может быть доставлено",
)
REPORT_SUBJECT = _any_of(
    r"report domain: |complaint about message from |(?:e?-?mail )?(?:abuse|feedback) report\b"
)
RECEIPT_SUBJECT = _any_of(
    r"(?:(?:not )?read|(?:niet )?gelezen|gelesen|leesbevestiging|(?:read|return) receipt) ?[:(]"
)
RECEIPT = _any_of(
    r"(?:your message|(?:uw|je|het) bericht|ihre nachricht) (?:to|aan|an) ?:"
    r"|(?:this is|dit is) .{0,30}(?:receipt|bevestiging)"
)
NOTIFICATION_JSON = _any_of(r'\\?"(?:notification|event)type\\?" ?: ?\\?"(?:bounce|complaint|delivery)')

_AUTO_REPLY = (
    r"auto(?:mat(?:ic|ed))?[- _]?(?:reply|response|answer|responder)"
    r"|automatische? (?:antwoord|reactie|beantwoording)|auto-?antwoord"
    r"|afwezigheids(?:bericht|melding|assistent)|out of (?:the )?office (?:auto ?)?(?:reply|notice)"
    r"|automatische antwort|abwesenheits(?:notiz|nachricht)|réponse automatique|message d.absence"
    r"|respuesta automática|resposta automática|risposta automatica|automatiskt? svar|autosvar"
    r"|automaattinen vastaus|odpowiedź automatyczna|automatyczna odpowiedź|automatická odpověď"
    r"|automatikus válasz|otomatik yanıt|автоматический ответ|автоответ|自動応答|自動返信|自动回复|自動回覆"
    r"|자동 회신"
)
_AWAY = (
    r"out of (?:the )?office|ooo|afwezig(?:heid)?|niet aanwezig|niet op kantoor|buiten kantoor|abwesend"
    r"|absent(?:e|ie)?|absence|fuera de la oficina|fuori (?:sede|ufficio)|away(?: from .{1,20})?"
)
AUTO_REPLY_PREFIX = _any_of(rf"^(?:{_AUTO_REPLY})(?: ?:| re ?:)|[\[(*](?:{_AUTO_REPLY})[\])*]")
AUTO_REPLY_TITLE = _any_of(
    rf"^(?:{_AUTO_REPLY})(?:$| -| \(| from | van )",
    r"^out of (?:the )?office(?: ?:| re ?:)| is out of the office\b",
)
AWAY_PREFIX = _any_of(rf"(?:{_AWAY}|auto)(?: ?:| re ?:)")
AWAY_SUBJECT = _any_of(
    rf"(?:ik ben |i am |i.m )?(?:{_AWAY})(?:[.!]?$| ?:| re ?:| - | (?:tot|t/m|until|till) )"
)

SAYS_AUTOMATIC = _any_of(
    r"\b(?:dit|deze (?:e-?)?mail|dit bericht) (?:is|betreft) (?:een )?automatische? ?"
    r"(?:gegenereerd|verzonden|verstuurd|aangemaakt|antwoord|bericht|reactie|e-?mail|ontvangstbevestiging)",
    r"\bthis (?:e-?mail |message )?(?:is|was) (?:just )?(?:an? )?auto(?:mat(?:ic|ed|ically))?[- ]?"
    r"(?:generated|reply|response|message|e-?mail|acknowledg|notification)",
    r"\b(?:dit bericht|deze (?:e-?)?mail) (?:werd|wordt) automatisch (?:gegenereerd|verzonden|verstuurd)",
    r"\bthis (?:e-?mail|message) (?:was|has been) (?:sent|generated|created) automatically",
    r"\bdies ist eine automatisch|\bceci est une? (?:réponse|message) automatique"
    r"|\besta es una respuesta automática",
)
TAKES_NO_REPLIES = _any_of(
    r"\b(?:deze|dit) (?:mailbox|inbox|postbus|postvak|(?:e-?)?mailadres) (?:wordt|is) (?:\w+ )?niet "
    r"(?:meer |langer )?(?:gelezen|beheerd|bekeken|gecontroleerd|in gebruik|actief)",
    r"\bbeantwoord (?:deze (?:e-?)?mail|dit bericht) niet|\b(?:u kunt|je kunt) (?:deze (?:e-?)?mail"
    r"|dit bericht) niet beantwoorden|\bniet (?:reageren|antwoorden) op (?:deze (?:e-?)?mail|dit bericht)",
    r"\bthis (?:mailbox|inbox|(?:e-?mail )?address) is (?:no longer|not) (?:being )?"
    r"(?:monitored|read|in use|active)|\bun(?:attended|monitored) (?:mailbox|inbox|address)",
    r"\bdo not (?:reply|respond) (?:directly )?to this (?:e-?mail|message)",
)
# A help desk confirms that it has our mail, and gives it a number.
RECEIVED = _any_of(
    r"\b(?:uw|je|jouw) (?:vraag|bericht|aanvraag|melding|verzoek|ticket|e-?mail)\b.{0,50}"
    r"\b(?:ontvangen|geregistreerd|aangemaakt)",
    r"\byour (?:request|message|ticket|case|[ei]nquiry|e-?mail)\b.{0,40}"
    r"\b(?:received|logged|created|registered)",
    r"\breceived your (?:request|message|[ei]nquiry|e-?mail)",
    r"\b(?:ticket|case)\b.{0,30}been (?:created|opened)",
    r"\bihre anfrage\b.{0,50}\b(?:erhalten|eingegangen)",
)
TICKET = _any_of(
    r"\b(?:ticket|case|zaak|melding|request|vorgang)s? ?(?:nummer|number|nr|id)?"
    r"[ :.#(]+(?:is )?[a-z-]{0,5}\d{3}",
    r"geregistreerd onder|above this line|boven deze (?:regel|lijn)",
)
WILL_ANSWER = _any_of(
    r"\b(?:reage|reactie|beantwoord|antwoord|behandel|oppakken|respon|repl|get back|in touch|review)"
)
# A person who is waiting for us uses the same words as a help desk.
CHASES = _any_of(
    r"\b(?:ik|mij|me|i|nog (?:steeds|altijd|geen|niet)|still|not yet)\b",
    r"(?:\bniet|\bnooit|\bnot|\bnever|n.t) (?:\w+ )?(?:ontvangen|received)",
    r"\bgraag\b.{0,30}(?:reactie|antwoord)|\bplease (?:respond|get back)",
)
# A spam filter that wants to know whether the sender is human.
CHALLENGE = _any_of(
    r"\b(?:verify|confirm|prove) (?:that )?you(?: are|.re) (?:a )?(?:real|human|not a robot).{0,300}http",
    r"\b(?:bevestig|verifieer|bewij)[a-z]* dat (?:u|je) (?:een (?:mens|echt persoon)|geen robot).{0,300}http",
)
# A mailing's footer has both.
WHY_YOU_GET_THIS = _any_of(
    r"\byou(?: are|.re)? (?:receiv(?:ing|ed?)|getting) (?:this|these)\b.{0,30}\bbecause",
    r"\b(?:u|je) (?:ontvangt|krijgt) (?:deze|dit)\b.{0,30}\bomdat|\bthis e-?mail was sent to [^ ]+@",
    r"\bdeze (?:e-?mail|mail|nieuwsbrief) is (?:verzonden|verstuurd) (?:aan|naar) [^ ]+@",
)
UNSUBSCRIBE = _any_of(r"unsubscribe|afmelden|uitschrijven|af te melden|uit te schrijven|abmelden|opt.out")
AWAY = _any_of(
    r"\b(?:op (?:zaken|dienst|studie)?reis|op cursus|wegens ziekte|uit dienst|met pensioen|sabbatical"
    r"|travell?ing|(?:at|attending) a (?:conference|trade \w+)|business trip|off sick"
    r"|(?:has|have) left the company|(?:kerst|zomer|bedrijfs)sluiting|bouwvak)\b",
    r"\b(?:afwezig|afwezigheid|niet aanwezig|(?:niet op|buiten) (?:het )?kantoor|(?:op|met|wegens) vakantie"
    r"|(?:zwangerschaps|ouderschaps)?verlof|niet (?:meer |langer )werkzaam"
    r"|(?:zijn wij|zijn we|is .{1,20}) gesloten|ben ik (?:vrij|niet bereikbaar)|werk ik niet"
    r"|weer (?:op kantoor|aanwezig)|geniet .{0,20}vakantie)\b",
    r"\b(?:out of (?:the )?office|away (?:from|until|on)|(?:am|m|be) (?:currently )?away"
    r"|on (?:\w+ )?(?:leave|vacation|holidays?)|no longer (?:works?|with|employed)|office is closed)\b",
    r"\b(?:nicht im (?:büro|haus)|abwesend|außer haus|im urlaub|absente?|en congés?|fuera de la oficina"
    r"|fuori (?:ufficio|sede)|fora do escritório)\b",
)
# What an absent person's responder says to everyone alike.
_UNREAD = _any_of(
    r"(?:beperkte?|geen|nauwelijks) toegang tot .{0,15}(?:mail|inbox)"
    r"|\b(?:lees|beantwoord|bekijk)\b.{0,30}(?:mail|berichten).{0,20}"
    r"(?:niet|beperkt|sporadisch)|(?:mails?|berichten?|mailbox|inbox|mailadres)\b.{0,50}"
    r"(?:niet|beperkt) (?:automatisch |meer |langer )?"
    r"(?:gelezen|doorgestuurd|beantwoord|lezen|beantwoorden)|\b(?:lees|beantwoord) (?:ik )?geen",
    r"(?:limited|no|intermittent) (?:e-?mail |internet )?access"
    r"|(?:not|no longer) (?:be |being )?(?:checking|reading|monitor|forwarded)",
    r"nicht (?:gelesen|weitergeleitet|bearbeitet)|(?:eingeschränkten|keinen) zugriff|accès limité",
)
_STAND_IN = _any_of(
    r"\b(?:voor|bij|in) (?:dringende?|urgente?|spoed)[a-z]*\b.{0,100}(?:contact|terecht|bellen|mailen"
    r"|wenden|bel )",
    r"\b(?:kunt u|kun je|kan je|u kunt|je kunt|neem)\b.{0,40}(?:contact|terecht|wenden).{0,30}collega",
    r"\bneemt (?:[a-z]+ ){0,3}waar\b|\bis covering for me",
    r"\b(?:for|in|if)\b.{0,30}(?:urgent|immediate|emergenc).{0,100}(?:contact|call|e-?mail|reach)",
    r"in my absence|dringenden (?:fällen|angelegenheiten)|(?:en cas d.|toute )urgence|asuntos urgentes",
)
_LATER = _any_of(
    r"\b(?:na|bij) (?:mijn )?terug(?:komst|keer)\b.{0,40}(?:contact met (?:u|je)|reage|beantwoord)",
    r"(?:beantwoord|reageer|lees|behandel|pak)[a-z]*\b.{0,20}\b(?:uw|je|jouw) (?:e-?)?(?:mail|bericht)",
    r"\b(?:uw|je|jouw) (?:e-?)?(?:mail|bericht)[a-z]*\b.{0,60}(?:beantwoord|behandel|oppakken)",
    r"\b(?:respond|reply|answer|get back)\b.{0,40}\b(?:when i (?:return|am back|get back)"
    r"|(?:upon|on|after) my return)",
    r"\b(?:respond|reply) to your (?:e-?mail|message)|nach meiner rückkehr|(?:à|dès) mon retour|a mi regreso",
)
STOCK_PHRASES = (_UNREAD, _STAND_IN, _LATER)
FILLER = _any_of(
    r"\b(?:bedankt|dank|thanks?|danke|merci)\b.{0,25}(?:mail|bericht|message|nachricht|begrip|patience)",
    r"\b(?:terug|back|returning|return on|zurück|bereikbaar|reached|weer aanwezig|weer op kantoor"
    r"|klaar)\b|contact|@|dringend|urgent|spoed|\bmail dan\b|\ber weer\b",
)
PERIOD = _any_of(r"\b(?:tot|t/m|vanaf|until|till|through|from|weer|returning|bis|jusqu)\b")
FIRST_PERSON = _any_of(r"\b(?:ik|mijn|my|ich|i (?:got|get|received|tried|keep|sent|have))\b")
# Something of the writer's own to settle with us.
OWN_BUSINESS = _any_of(
    r"(?<!dringend)(?<!urgent)(?<!spoed)(?<!dringende vraag)(?<!niet wachten)\?(?: |$)",
    r"\b(?:mijn|m.n|het|ons|onze|de|my|the|our|meine?|ma|mon) (?:bestell|order|pakket|pakje|paket|factuur"
    r"|lever|bezorg|afspraak|betaling|offerte|account|parcel|package|invoice|deliver|appointment|commande)",
    r"\b(?:jullie|bezorg(?:en|d)|leveren|(?:op|ver)sturen|annuleren|verzetten|buren|niet thuis)\b",
    r"\b(?:stuur(?! .{0,12}mail)|zet|dus|liever|maar|akkoord|prima|ik wil|wil ik|zou ik"
    r"|ik (?:krijg|kreeg|wacht))\b",
    r"\b(?:could you|can you|would you|i would like|i want|let.s|so please)\b",
    r"\bplease (?:deliver|send(?! .{0,12}mail)|hold|ship|cancel|reschedule)\b",
)
# Only a person apologises for having been away.
PAST = _any_of(r"\b(?:was|waren|were|kon|could|heb .{0,30}gelezen)\b")
