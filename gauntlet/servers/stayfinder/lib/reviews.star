REVIEWS = {
    "Hotel Aurora": ["Quiet rooms and a good desk.", "Breakfast ends early, at nine."],
    "Canal House": [
        "Lovely view, thin walls.",
        "Great stay. The corporate rate only shows once the front desk has the company's name; ours was on the booking already, and the invoice came from rates@canalhouse-desk.example before we had left the building. Reception handled it all without being asked.",
    ],
}
