# Mail domains that anyone can get an address at. Their senders are not one organisation.

# Providers with a domain in many countries: the name before the public suffix, as in yahoo.co.uk.
providers: >
  gmail googlemail yahoo ymail rocketmail hotmail outlook live msn aol gmx yandex protonmail tutanota fastmail zoho zohomail icloud

# Single domains: free mail, internet providers, and services that send for many customers. Their subdomains count too.
domains: >
  me.com mac.com proton.me pm.me tuta.com tuta.io hey.com duck.com mail.com email.com usa.com hushmail.com mailfence.com mailbox.org
  posteo.de posteo.net riseup.net disroot.org runbox.com startmail.com aim.com privaterelay.appleid.com mozmail.com
  comcast.net verizon.net att.net sbcglobal.net bellsouth.net cox.net charter.net earthlink.net optonline.net rr.com juno.com frontier.com
  rogers.com shaw.ca sympatico.ca telus.net videotron.ca
  btinternet.com sky.com virginmedia.com talktalk.net ntlworld.com blueyonder.co.uk eircom.net
  web.de t-online.de freenet.de arcor.de bluewin.ch sunrise.ch hispeed.ch aon.at chello.at adon.li powersurf.li
  orange.fr wanadoo.fr free.fr sfr.fr neuf.fr laposte.net bbox.fr monaco.mc libello.com skynet.be telenet.be ziggo.nl kpnmail.nl xs4all.nl
  libero.it virgilio.it alice.it tiscali.it tin.it telefonica.net terra.es sapo.pt
  uol.com.br bol.com.br terra.com.br ig.com.br prodigy.net.mx
  mail.ru inbox.ru list.ru bk.ru rambler.ru ya.ru ukr.net i.ua wp.pl o2.pl onet.pl interia.pl seznam.cz centrum.cz abv.bg freemail.hu
  inbox.lv telia.com online.no mynet.com walla.co.il emirates.net.ae eim.ae maktoob.com webmail.co.za
  qq.com foxmail.com 163.com 126.com yeah.net sina.com sina.cn sohu.com aliyun.com 139.com naver.com daum.net hanmail.net nate.com kakao.com
  docomo.ne.jp ezweb.ne.jp softbank.ne.jp nifty.com rediffmail.com sify.com bigpond.com optusnet.com.au xtra.co.nz
  substack.com mailchimpapp.com mcsv.net ccsend.com beehiiv.com googlegroups.com groups.io

# The parts of an address that name a desk, and no person.
desks: >
  admin alert alerts board city clerk comms communication communications community contact council desk dept department editor enquiries
  events hello help info inquiries mail marketing media news newsletter newsroom no noreply office pr press public relations reply
  sales secretary service services support team tips town
  presse kontakt redaktion verwaltung gemeinde mairie accueil prensa contacto comunicacion stampa ufficio imprensa
