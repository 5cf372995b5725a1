"""What mail programs write around an earlier mail, in many languages."""

import re

WROTE = re.compile(
    r"\b(?:wrote|writes|written|said|sent|quoting|schreef|geschreven|citeren|schrieb|geschrieben|zitat von"
    r"|écrit|escribió|escribio|escreveu|escriure|scritto|scrisse|scris|skrev|skreiv|skrifaði|kirjoitti"
    r"|kirjutas|napisa[łl]\w?|pisze|napsal\w?|napísal\w?|napisao|írta|yazdı|rašė|rakstīja|menulis|viết"
    r"|geskryf|написа\w{1,2}|писал\w?|пишет|пише|έγραψε|כתב\w?|מאת|كتب\w?|نوشت)\b|写道|寫道|書きました"
    r"|のメッセージ|のメール|작성|เขียนว่า|लिखा"
)
# What is left for the last line when an attribution is wrapped.
ATTRIBUTION_TAIL = re.compile(
    r"(?:<?[^\s<>@]{1,64}@[^\s<>@]{1,100} ?>|>)? ?(?:wrote|(?:het )?(?:volgende )?geschreven|(?:a )?écrit"
    r"|escribió|escreveu|(?:ha )?scritto|schrieb|skrev) ?:?|<?[^\s<>@]{1,64}@[^\s<>@]{1,100} ?> ?:|:"
)
_DAY = r"(?:[^\W\d_]{1,12}(?:-feira)?\.?,? )"
DATE_FIRST = re.compile(
    r"(?:On|Op|Am|Le|El|Em|Il|Den|Dne|Dňa|Dnia|Dana|W dniu|På|Pe|În|A|At|Pada|Vào|Στις|Þann|No dia|В|У"
    rf"|In a message dated|In een bericht van|בתאריך|في),? {_DAY}{{0,3}}\d"
    r"|(?:在|於) ?\d"
    rf"|{_DAY}?(?:\d{{4}} ?[-/.年년] ?\w|\d\d?[-/.]\d\d?[-/.]\d\d|\d\d?\.? [^\W\d_]{{3,12}}\.?,? \d{{4}})"
)
# A program names the writer. "U schreef" and "I wrote" are a person's words.
PERSONAL = re.compile(
    r"\b(?:[Ii]k|[Mm]ijn|[Uu]w|u|[Jj]ullie|jij|wij|we|[Yy]our|[Mm]y|I|[Ii]ch|Ihnen|vous|votre)\b(?![.'’])"
)

ORIGINAL = re.compile(
    r"original(?: e?-?mail| message)?|(?:reply|replied|previous|quoted) message|message history"
    r"|(?:oorspronkelijke?|originee?le?) (?:bericht|e-?mail)|antwoordbericht"
    r"|(?:ursprüngliche|original)[ -]?(?:nachricht|mitteilung|daten)"
    r"|(?:message|e-?mail|courriel) (?:d['’]origine|original|initial)|(?:mensaje|mensagem|missatge) original"
    r"|messaggio originale|mesaj original|(?:oprindelig|original) (?:meddelelse|besked)|opprinnelig melding"
    r"|(?:ursprungligt |original)meddelande|alkuperäinen viesti|oryginalna wiadomość|wiadomość oryginalna"
    r"|původní (?:zpráva|e-mail)|pôvodná správa|eredeti (?:üzenet|levél)|(?:orijinal|özgün) (?:mesaj|ileti)"
    r"|исходное сообщение|оригінальне повідомлення|αρχικό μήνυμα|原始邮件|原始郵件|邮件原件|回复的原邮件"
    r"|元のメッセージ|원본 (?:메일|메시지)|הודעה מקורית|الرسالة الأصلية"
)
FORWARD = re.compile(
    r"(?:begin |start of )?forwarded (?:message|e?-?mail)(?: from .*)?|forwarded by .*"
    r"|(?:begin )?doorgestuurde? (?:bericht|e-?mail)|(?:anfang der )?weitergeleiteten? (?:nachricht|e-mail)"
    r"|(?:début du )?(?:message|mail) (?:transféré|réexpédié)\s?|(?:inicio del )?mensaje reenviado"
    r"|(?:início da )?mensagem (?:re)?encaminhada|(?:inizio )?messaggio inoltrato"
    r"|(?:start på )?videresendt (?:meddelelse|besked|melding|mail)|vidarebefordrat (?:meddelande|brev|mejl)"
    r"|(?:edelleen)?(?:lähetetty|välitetty) viesti|wiadomość przekazana(?: dalej)?|przekazana wiadomość"
    r"|přeposlaná zpráva|továbbított (?:üzenet|levél)|(?:пересылаемое|перенаправленное) сообщение"
    r"|начало переадресованного сообщения|转发的?邮件|転送されたメッセージ|転送メッセージ"
    r"|전달된 메(?:일|시지)"
)
REPLY_ABOVE = re.compile(
    r"(?:please )?(?:(?:type|write) (?:your reply )?|reply )above this line.{0,60}"
    r"|(?:typ uw antwoord|antwoord|reageer) boven deze (?:lijn|regel).{0,60}"
)
LIST_FOOTER = re.compile(r"mailing ?list|unsubscribe|afmelden|uitschrijven", re.I)
FORWARD_SUBJECT = re.compile(
    r"(?:\[[^\]]{0,40}\] ?)?(?:fwd?|doorst|doorgestuurd|wg|tr|rv|enc|vb|pd) ?:", re.I
)
REPLY_SUBJECT = re.compile(r"\b(?:re|antw|aw|sv|fwd?) ?:", re.I)
ANSWERS_BELOW = re.compile(
    r"\b(?:antwoord(?:en)?|reacties?|opmerkingen|answers|replies|responses|comments)\b[^.\n]{0,30}"
    r"\b(?:hieronder|in (?:het )?(?:rood|blauw|groen)|tussen de|below|inline|in (?:red|blue|green))\b"
    r"|\b(?:zie|see) (?:hieronder|onderstaande?|below|inline)\b",
    re.I,
)

_LABELS = {
    "from": "from|van|afzender|von|de|da|fra|från|frá|od|lähettäjä|feladó|kimden|de la|expéditeur"
    "|mittente|nadawca"
    "|от|от кого|від|από|发件人|寄件者|寄件人|差出人|送信者|보낸 사람|보낸사람|מאת|من|dari|từ",
    "sent": "sent|verzonden|verstuurd|gesendet|envoyé|envoyé le|enviado|enviado el|enviada"
    "|enviada em|enviados"
    "|inviato|sendt|skickat|lähetetty|wysłano|wysłane|odesláno|odoslané|elküldve|küldve|gönderildi|gönderilen"
    "|trimis|отправлено|надіслано|στάλθηκε|发送时间|寄件日期|送信日時|보낸 날짜|נשלח|تاريخ الإرسال"
    "|dikirim|đã gửi",
    "date": "date|message du|datum|fecha|data|dato|päivämäärä|päiväys|dátum|tarih|дата|ημερομηνία|日期|时间"
    "|日付|日時|날짜"
    "|תאריך|التاريخ|tanggal",
    "to": "to|aan|an|à|a|pour|para|per|til|till|do|komu|vastaanottaja|címzett|kime|către|adresat|destinataire"
    "|кому|προς|收件人|收件者|宛先|받는 사람|받는사람|אל|إلى|kepada|đến",
    "subject": "subject|onderwerp|betreft|betreff|objet|sujet|asunto|assunto|oggetto|emne|ämne|aihe"
    "|temat|předmět"
    "|predmet|tárgy|konu|subiect|тема|θέμα|主题|主旨|件名|제목|נושא|الموضوع|subjek|chủ đề",
    "other": "cc|copie à|bcc|kopie|copie|kopia|kopi|копия|抄送|reply-to|reply to|antwoord aan"
    "|beantwoorden|antwort an"
    "|répondre à|importance|urgentie|prioriteit|wichtigkeit|attachments|bijlagen|organization|message-id",
}
FIELDS = {label: kind for kind, labels in _LABELS.items() for label in labels.split("|")}
