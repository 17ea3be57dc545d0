# The words by which an editor's change is classified, and those that a search of the memories passes over.
# They are compared after folding. A language is added by adding its words; without them its rewordings count as tone.

# Words that deny, promise, refuse or oblige. Adding or removing one changes what a text means to do.
intent: >
  not no never cannot can't won't don't doesn't didn't isn't aren't wasn't will must decline declined refuse refused reject accept
  agree cancel postpone unable unfortunately
  pas jamais non refuser refusons accepter acceptons devez malheureusement
  nicht kein keine keinen nie niemals ablehnen absagen zusagen mussen leider
  nunca rechazar rechazamos aceptar aceptamos debe lamentablemente nao
  لا لن لم ليس يجب نرفض نوافق نعتذر للأسف

# Words of courtesy and register.
tone: >
  dear hi hey hello please kindly thanks thank grateful appreciate sincerely regards cheers best sorry apologies delighted glad happy
  great lovely really very respectfully yours
  cher chere bonjour salut merci veuillez cordialement amicalement
  geehrte geehrter liebe lieber hallo bitte danke dank freundlichen gruße
  estimado estimada hola gracias favor atentamente saludos
  عزيزي عزيزتي مرحبا شكرا نشكركم يرجى تحياتي تحية فضلك

empty: >
  a about after all also an and any are as at be been but by can could do does for from had has have he her his how i if in into is it its
  me my no not of on one or our same she so than that the their them then there these they this to up us was we were what when where which
  who why will with would you your
  au aux ce d dans de des du en est et l la le les par pour que qui sont sur un une
  am auf das dem den der die ein eine fur hat im ist mit sind und vom von zu
  con del el es las los para por se una y
  في عن على الى إلى من هذا هذه التي الذي مع أن
